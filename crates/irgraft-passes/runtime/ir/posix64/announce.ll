; Generated from announce.c by `cargo xtask runtime`.
source_filename = "announce.c"
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n64-S128"
target triple = "riscv64-unknown-linux-gnu"
%struct.error_stream = type { %struct.file_identity, i32, i8, i8 }
%struct.file_identity = type { [2 x i64] }
%struct.file_status = type { %struct.file_identity, [60 x i32] }
@image = local_unnamed_addr global %struct.error_stream zeroinitializer, align 8
@stdout = external local_unnamed_addr global i8*, align 8
define void @load() local_unnamed_addr #0 {
  %1 = alloca %struct.file_status, align 8
  %2 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %3 = icmp eq i8 %2, 0
  br i1 %3, label %4, label %39
4:
  %5 = tail call i32* @__errno_location() #4
  %6 = load i32, i32* %5, align 4
  %7 = bitcast %struct.file_status* %1 to i8*
  %8 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %9 = icmp eq i8 %8, 0
  br i1 %9, label %10, label %17
10:
  %11 = call fastcc zeroext i1 @get_file_status(i32 signext 2, %struct.file_status* nonnull %1) #4
  br i1 %11, label %12, label %17
12:
  %13 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 0, i32 0, i64 0
  %14 = load i64, i64* %13, align 8
  store i64 %14, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 0), align 8
  %15 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 0, i32 0, i64 1
  %16 = load i64, i64* %15, align 8
  store i64 %16, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 1), align 8
  br label %17
17:
  store i8 1, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %18 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %19 = icmp sgt i32 %18, 0
  br i1 %19, label %36, label %20
20:
  %21 = call fastcc zeroext i1 @is_same_file(i32 signext 2) #4
  br i1 %21, label %22, label %36
22:
  %23 = phi i32 [ %29, %33 ], [ -1, %20 ]
  %24 = phi i32 [ %34, %33 ], [ 512, %20 ]
  %25 = icmp ugt i32 %24, 2
  %26 = icmp slt i32 %23, 0
  %27 = select i1 %25, i1 %26, i1 false
  br i1 %27, label %28, label %35
28:
  %29 = call signext i32 (i32, i32, ...) @fcntl(i32 signext 2, i32 signext 0, i32 signext %24) #4
  %30 = icmp sgt i32 %29, -1
  br i1 %30, label %31, label %33
31:
  %32 = call signext i32 (i32, i32, ...) @fcntl(i32 signext %29, i32 signext 2, i32 signext 1) #4
  br label %33
33:
  %34 = lshr i32 %24, 1
  br label %22
35:
  store i32 %23, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  br label %36
36:
  %37 = call signext i32 @pthread_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork) #4
  %38 = call i32* @__errno_location() #4
  store i32 %6, i32* %38, align 4
  br label %39
39:
  ret void
}
declare i32* @__errno_location() local_unnamed_addr #2
define internal void @handle_fork() #0 {
  %1 = tail call i32* @__errno_location() #4
  %2 = load i32, i32* %1, align 4
  tail call fastcc void @release_error_stream() #4
  %3 = tail call i32* @__errno_location() #4
  store i32 %2, i32* %3, align 4
  ret void
}
define void @unload() local_unnamed_addr #0 {
  %1 = tail call i32* @__errno_location() #4
  %2 = load i32, i32* %1, align 4
  tail call fastcc void @release_error_stream() #6
  %3 = tail call i32* @__errno_location() #4
  store i32 %2, i32* %3, align 4
  ret void
}
define internal fastcc void @release_error_stream() unnamed_addr #3 {
  %1 = tail call fastcc zeroext i1 @has_duplicate() #6
  br i1 %1, label %2, label %5
2:
  %3 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %4 = tail call signext i32 @close(i32 signext %3) #4
  br label %5
5:
  store i32 0, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  store i8 0, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 3), align 1
  ret void
}
define void @print_to_error(i8* %0, i64 %1) local_unnamed_addr #0 {
  %3 = tail call i32* @__errno_location() #4
  %4 = load i32, i32* %3, align 4
  %5 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %6 = icmp eq i8 %5, 0
  br i1 %6, label %9, label %7
7:
  %8 = tail call fastcc zeroext i1 @is_same_file(i32 signext 2) #4
  br i1 %8, label %9, label %11
9:
  %10 = tail call fastcc zeroext i1 @write_all(i32 signext 2, i8* %0, i64 %1) #6
  br label %19
11:
  %12 = tail call fastcc zeroext i1 @has_duplicate() #4
  br i1 %12, label %13, label %19
13:
  %14 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  tail call fastcc void @write_without_signals(i32 signext %14, i8* %0, i64 %1) #4
  %15 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 3), align 1
  %16 = icmp eq i8 %15, 0
  br i1 %16, label %19, label %17
17:
  %18 = tail call signext i32 @close(i32 signext %14) #4
  br label %19
19:
  %20 = tail call i32* @__errno_location() #4
  store i32 %4, i32* %20, align 4
  ret void
}
define internal fastcc zeroext i1 @write_all(i32 signext %0, i8* %1, i64 %2) unnamed_addr #3 {
  br label %4
4:
  %5 = phi i8* [ %13, %11 ], [ %1, %3 ]
  %6 = phi i64 [ %14, %11 ], [ %2, %3 ]
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %24, label %8
8:
  %9 = tail call signext i32 @write(i32 signext %0, i8* %5, i64 %6) #4
  %10 = icmp sgt i32 %9, 0
  br i1 %10, label %11, label %15
11:
  %12 = sext i32 %9 to i64
  %13 = getelementptr inbounds i8, i8* %5, i64 %12
  %14 = sub i64 %6, %12
  br label %4
15:
  %16 = icmp slt i32 %9, 0
  br i1 %16, label %17, label %24
17:
  %18 = tail call i32* @__errno_location() #4
  %19 = load i32, i32* %18, align 4
  %20 = icmp eq i32 %19, 4
  %21 = xor i1 %20, true
  %22 = select i1 %21, i1 true, i1 %7
  %23 = select i1 %21, i1 false, i1 true
  br i1 %22, label %24, label %8
24:
  %25 = phi i1 [ false, %15 ], [ %23, %17 ], [ true, %4 ]
  ret i1 %25
}
define void @print_to_output(i8* %0, i64 %1) local_unnamed_addr #0 {
  %3 = tail call i32* @__errno_location() #4
  %4 = load i32, i32* %3, align 4
  %5 = tail call fastcc zeroext i1 @write_all(i32 signext 1, i8* %0, i64 %1) #6
  %6 = tail call i32* @__errno_location() #4
  store i32 %4, i32* %6, align 4
  ret void
}
define void @flush_output() local_unnamed_addr #0 {
  %1 = tail call i32* @__errno_location() #4
  %2 = load i32, i32* %1, align 4
  %3 = load i8*, i8** @stdout, align 8
  %4 = tail call signext i32 @fflush(i8* %3) #4
  %5 = tail call i32* @__errno_location() #4
  store i32 %2, i32* %5, align 4
  ret void
}
declare signext i32 @fflush(i8*) local_unnamed_addr #2
define internal fastcc zeroext i1 @get_file_status(i32 signext %0, %struct.file_status* %1) unnamed_addr #3 {
  %3 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 0, i32 0, i64 1
  store i64 0, i64* %3, align 8
  %4 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 0, i32 0, i64 0
  store i64 0, i64* %4, align 8
  %5 = tail call signext i32 @fstat(i32 signext %0, %struct.file_status* %1) #4
  %6 = icmp eq i32 %5, 0
  ret i1 %6
}
declare signext i32 @fstat(i32 signext, %struct.file_status*) local_unnamed_addr #2
define internal fastcc zeroext i1 @is_same_file(i32 signext %0) unnamed_addr #3 {
  %2 = alloca %struct.file_status, align 8
  %3 = bitcast %struct.file_status* %2 to i8*
  %4 = call fastcc zeroext i1 @get_file_status(i32 signext %0, %struct.file_status* nonnull %2) #6
  br i1 %4, label %5, label %15
5:
  %6 = getelementptr inbounds %struct.file_status, %struct.file_status* %2, i64 0, i32 0, i32 0, i64 0
  %7 = load i64, i64* %6, align 8
  %8 = load i64, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 0), align 8
  %9 = icmp eq i64 %7, %8
  br i1 %9, label %10, label %15
10:
  %11 = getelementptr inbounds %struct.file_status, %struct.file_status* %2, i64 0, i32 0, i32 0, i64 1
  %12 = load i64, i64* %11, align 8
  %13 = load i64, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 1), align 8
  %14 = icmp eq i64 %12, %13
  br label %15
15:
  %16 = phi i1 [ false, %5 ], [ false, %1 ], [ %14, %10 ]
  ret i1 %16
}
declare signext i32 @fcntl(i32 signext, i32 signext, ...) local_unnamed_addr #2
declare signext i32 @pthread_atfork(void ()*, void ()*, void ()*) local_unnamed_addr #2
define internal fastcc zeroext i1 @has_duplicate() unnamed_addr #3 {
  %1 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %2 = icmp sgt i32 %1, 0
  br i1 %2, label %3, label %5
3:
  %4 = tail call fastcc zeroext i1 @is_same_file(i32 signext %1) #6
  br label %5
5:
  %6 = phi i1 [ false, %0 ], [ %4, %3 ]
  ret i1 %6
}
declare signext i32 @close(i32 signext) local_unnamed_addr #2
declare signext i32 @write(i32 signext, i8*, i64) local_unnamed_addr #2
define internal fastcc void @write_without_signals(i32 signext %0, i8* %1, i64 %2) unnamed_addr #3 {
  %4 = tail call fastcc zeroext i1 @write_all(i32 signext %0, i8* %1, i64 %2) #6
  ret void
}
attributes #0 = { nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }
