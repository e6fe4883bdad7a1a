; Generated from announce.c by `cargo xtask runtime`.
source_filename = "announce.c"
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-unknown-linux-gnueabihf"
%struct.error_stream = type { %struct.file_identity, i32, i8, i8 }
%struct.file_identity = type { [2 x i64] }
%struct.file_status = type { %struct.file_identity, [60 x i32] }
%struct.image_iteration = type { i1 (%struct.image_info*, i8*)*, i8*, i32, i8 }
%struct.image_info = type { i8*, i8* }
%struct.loaded_image = type { i8*, i8*, %struct.program_header*, i16 }
%struct.program_header = type { i32, i32, i32, i32, i32, i32, [2 x i32] }
%struct.note = type { i32, i32, i32, [8 x i8], i32 }
@image = local_unnamed_addr global %struct.error_stream zeroinitializer, align 8
@note_type = external local_unnamed_addr constant i32, align 4
@stdout = external local_unnamed_addr global i8*, align 4
define void @load() local_unnamed_addr #0 {
  %1 = alloca %struct.file_status, align 8
  %2 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 2), align 4
  %3 = icmp eq i8 %2, 0
  br i1 %3, label %4, label %21
4:
  %5 = tail call i32* @__errno_location() #4
  %6 = load i32, i32* %5, align 4
  %7 = load i32, i32* @note_type, align 4
  tail call fastcc void @visit_images(i32 %7) #5
  %8 = bitcast %struct.file_status* %1 to i8*
  %9 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 2), align 4
  %10 = icmp eq i8 %9, 0
  br i1 %10, label %11, label %18
11:
  %12 = call fastcc zeroext i1 @get_file_status(i32 2, %struct.file_status* nonnull %1) #4
  br i1 %12, label %13, label %18
13:
  %14 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i32 0, i32 0, i32 0, i32 0
  %15 = load i64, i64* %14, align 8
  store i64 %15, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 0, i32 0, i32 0), align 8
  %16 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i32 0, i32 0, i32 0, i32 1
  %17 = load i64, i64* %16, align 8
  store i64 %17, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 0, i32 0, i32 1), align 8
  br label %18
18:
  store i8 1, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 2), align 4
  call fastcc void @retain_error_stream(i32 2) #5
  %19 = call i32 @pthread_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork) #4
  %20 = call i32* @__errno_location() #4
  store i32 %6, i32* %20, align 4
  br label %21
21:
  ret void
}
declare i32* @__errno_location() local_unnamed_addr #2
define internal fastcc void @visit_images(i32 %0) unnamed_addr #3 {
  %2 = alloca i8*, align 4
  %3 = alloca %struct.image_iteration, align 4
  %4 = bitcast %struct.image_iteration* %3 to i8*
  %5 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %3, i32 0, i32 0
  store i1 (%struct.image_info*, i8*)* @copy_error_stream, i1 (%struct.image_info*, i8*)** %5, align 4
  %6 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %3, i32 0, i32 1
  store i8* null, i8** %6, align 4
  %7 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %3, i32 0, i32 2
  store i32 %0, i32* %7, align 4
  %8 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %3, i32 0, i32 3
  store i8 0, i8* %8, align 4
  %9 = bitcast i8** %2 to i8*
  store volatile i8* bitcast (i32 (i32 (%struct.loaded_image*, i32, i8*)*, i8*)* @dl_iterate_phdr to i8*), i8** %2, align 4
  %10 = load volatile i8*, i8** %2, align 4
  %11 = icmp eq i8* %10, null
  br i1 %11, label %14, label %12
12:
  %13 = call i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i32, i8*)* nonnull @visit_loaded_image, i8* nonnull %4) #4
  br label %14
14:
  ret void
}
define internal zeroext i1 @copy_error_stream(%struct.image_info* nocapture readonly %0, i8* nocapture readnone %1) #0 {
  %3 = bitcast %struct.image_info* %0 to %struct.error_stream**
  %4 = load %struct.error_stream*, %struct.error_stream** %3, align 4
  %5 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i32 0, i32 2
  %6 = load i8, i8* %5, align 4
  %7 = icmp eq i8 %6, 0
  br i1 %7, label %19, label %8
8:
  %9 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i32 0, i32 0, i32 0, i32 0
  %10 = load i64, i64* %9, align 8
  store i64 %10, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 0, i32 0, i32 0), align 8
  %11 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i32 0, i32 0, i32 0, i32 1
  %12 = load i64, i64* %11, align 8
  store i64 %12, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 0, i32 0, i32 1), align 8
  store i8 1, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 2), align 4
  %13 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i32 0, i32 3
  %14 = load i8, i8* %13, align 1
  %15 = icmp eq i8 %14, 0
  br i1 %15, label %16, label %19
16:
  %17 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i32 0, i32 1
  %18 = load i32, i32* %17, align 8
  tail call fastcc void @retain_error_stream(i32 %18) #5
  br label %19
19:
  %20 = xor i1 %7, true
  ret i1 %20
}
define internal fastcc void @retain_error_stream(i32 %0) unnamed_addr #0 {
  %2 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 1), align 8
  %3 = icmp sgt i32 %2, 0
  br i1 %3, label %20, label %4
4:
  %5 = tail call fastcc zeroext i1 @is_same_file(i32 %0) #5
  br i1 %5, label %6, label %20
6:
  %7 = phi i32 [ %13, %17 ], [ -1, %4 ]
  %8 = phi i32 [ %18, %17 ], [ 512, %4 ]
  %9 = icmp ugt i32 %8, 2
  %10 = icmp slt i32 %7, 0
  %11 = select i1 %9, i1 %10, i1 false
  br i1 %11, label %12, label %19
12:
  %13 = tail call i32 (i32, i32, ...) @fcntl(i32 %0, i32 0, i32 %8) #4
  %14 = icmp sgt i32 %13, -1
  br i1 %14, label %15, label %17
15:
  %16 = tail call i32 (i32, i32, ...) @fcntl(i32 %13, i32 2, i32 1) #4
  br label %17
17:
  %18 = lshr i32 %8, 1
  br label %6
19:
  store i32 %7, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 1), align 8
  br label %20
20:
  ret void
}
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
  tail call fastcc void @release_error_stream() #5
  %3 = tail call i32* @__errno_location() #4
  store i32 %2, i32* %3, align 4
  ret void
}
define internal fastcc void @release_error_stream() unnamed_addr #3 {
  %1 = tail call fastcc zeroext i1 @has_duplicate() #5
  br i1 %1, label %2, label %5
2:
  %3 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 1), align 8
  %4 = tail call i32 @close(i32 %3) #4
  br label %5
5:
  store i32 0, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 1), align 8
  store i8 0, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 3), align 1
  ret void
}
define void @print_to_error(i8* %0, i32 %1) local_unnamed_addr #0 {
  %3 = tail call i32* @__errno_location() #4
  %4 = load i32, i32* %3, align 4
  %5 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 2), align 4
  %6 = icmp eq i8 %5, 0
  br i1 %6, label %9, label %7
7:
  %8 = tail call fastcc zeroext i1 @is_same_file(i32 2) #4
  br i1 %8, label %9, label %11
9:
  %10 = tail call fastcc zeroext i1 @write_all(i32 2, i8* %0, i32 %1) #5
  br label %19
11:
  %12 = tail call fastcc zeroext i1 @has_duplicate() #4
  br i1 %12, label %13, label %19
13:
  %14 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 1), align 8
  tail call fastcc void @write_without_signals(i32 %14, i8* %0, i32 %1) #4
  %15 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 3), align 1
  %16 = icmp eq i8 %15, 0
  br i1 %16, label %19, label %17
17:
  %18 = tail call i32 @close(i32 %14) #4
  br label %19
19:
  %20 = tail call i32* @__errno_location() #4
  store i32 %4, i32* %20, align 4
  ret void
}
define internal fastcc zeroext i1 @write_all(i32 %0, i8* %1, i32 %2) unnamed_addr #3 {
  br label %4
4:
  %5 = phi i8* [ %12, %11 ], [ %1, %3 ]
  %6 = phi i32 [ %13, %11 ], [ %2, %3 ]
  %7 = icmp eq i32 %6, 0
  br i1 %7, label %23, label %8
8:
  %9 = tail call i32 @write(i32 %0, i8* %5, i32 %6) #4
  %10 = icmp sgt i32 %9, 0
  br i1 %10, label %11, label %14
11:
  %12 = getelementptr inbounds i8, i8* %5, i32 %9
  %13 = sub i32 %6, %9
  br label %4
14:
  %15 = icmp slt i32 %9, 0
  br i1 %15, label %16, label %23
16:
  %17 = tail call i32* @__errno_location() #4
  %18 = load i32, i32* %17, align 4
  %19 = icmp eq i32 %18, 4
  %20 = xor i1 %19, true
  %21 = select i1 %20, i1 true, i1 %7
  %22 = select i1 %20, i1 false, i1 true
  br i1 %21, label %23, label %8
23:
  %24 = phi i1 [ false, %14 ], [ %22, %16 ], [ true, %4 ]
  ret i1 %24
}
define void @print_to_output(i8* %0, i32 %1) local_unnamed_addr #0 {
  %3 = tail call i32* @__errno_location() #4
  %4 = load i32, i32* %3, align 4
  %5 = tail call fastcc zeroext i1 @write_all(i32 1, i8* %0, i32 %1) #5
  %6 = tail call i32* @__errno_location() #4
  store i32 %4, i32* %6, align 4
  ret void
}
define void @flush_output() local_unnamed_addr #0 {
  %1 = tail call i32* @__errno_location() #4
  %2 = load i32, i32* %1, align 4
  %3 = load i8*, i8** @stdout, align 4
  %4 = tail call i32 @fflush(i8* %3) #4
  %5 = tail call i32* @__errno_location() #4
  store i32 %2, i32* %5, align 4
  ret void
}
declare i32 @fflush(i8*) local_unnamed_addr #2
declare extern_weak i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i32, i8*)*, i8*) #2
define internal i32 @visit_loaded_image(%struct.loaded_image* nocapture readonly %0, i32 %1, i8* nocapture %2) #0 {
  %4 = alloca %struct.image_info, align 4
  %5 = bitcast %struct.image_info* %4 to i8*
  %6 = getelementptr inbounds %struct.image_info, %struct.image_info* %4, i32 0, i32 0
  %7 = getelementptr inbounds i8, i8* %2, i32 8
  %8 = bitcast i8* %7 to i32*
  %9 = load i32, i32* %8, align 4
  %10 = getelementptr inbounds %struct.loaded_image, %struct.loaded_image* %0, i32 0, i32 2
  %11 = load %struct.program_header*, %struct.program_header** %10, align 4
  %12 = getelementptr inbounds %struct.loaded_image, %struct.loaded_image* %0, i32 0, i32 3
  %13 = load i16, i16* %12, align 4
  %14 = zext i16 %13 to i32
  %15 = getelementptr inbounds %struct.program_header, %struct.program_header* %11, i32 %14
  %16 = getelementptr inbounds %struct.loaded_image, %struct.loaded_image* %0, i32 0, i32 0
  br label %17
17:
  %18 = phi %struct.program_header* [ %11, %3 ], [ %62, %61 ]
  %19 = icmp eq %struct.program_header* %18, %15
  br i1 %19, label %63, label %20
20:
  %21 = getelementptr inbounds %struct.program_header, %struct.program_header* %18, i32 0, i32 0
  %22 = load i32, i32* %21, align 4
  %23 = icmp eq i32 %22, 4
  br i1 %23, label %24, label %61
24:
  %25 = getelementptr inbounds %struct.program_header, %struct.program_header* %18, i32 0, i32 5
  %26 = load i32, i32* %25, align 4
  %27 = getelementptr inbounds %struct.program_header, %struct.program_header* %18, i32 0, i32 2
  br label %28
28:
  %29 = phi i32 [ %54, %46 ], [ 0, %24 ]
  %30 = add i32 %29, 24
  %31 = icmp ugt i32 %30, %26
  br i1 %31, label %61, label %32
32:
  %33 = load i8*, i8** %16, align 4
  %34 = ptrtoint i8* %33 to i32
  %35 = load i32, i32* %27, align 4
  %36 = add i32 %29, %34
  %37 = add i32 %36, %35
  %38 = inttoptr i32 %37 to %struct.note*
  %39 = getelementptr inbounds %struct.note, %struct.note* %38, i32 0, i32 2
  %40 = load i32, i32* %39, align 4
  %41 = icmp eq i32 %40, %9
  %42 = getelementptr inbounds %struct.note, %struct.note* %38, i32 0, i32 0
  %43 = load i32, i32* %42, align 4
  %44 = icmp eq i32 %43, 8
  %45 = select i1 %41, i1 %44, i1 false
  br i1 %45, label %55, label %46
46:
  %47 = add i32 %43, 15
  %48 = and i32 %47, -4
  %49 = getelementptr inbounds %struct.note, %struct.note* %38, i32 0, i32 1
  %50 = load i32, i32* %49, align 4
  %51 = add i32 %50, 3
  %52 = and i32 %51, -4
  %53 = add i32 %48, %29
  %54 = add i32 %53, %52
  br label %28
55:
  %56 = inttoptr i32 %37 to %struct.note*
  %57 = inttoptr i32 %37 to i8*
  %58 = getelementptr inbounds %struct.note, %struct.note* %56, i32 0, i32 4
  %59 = load i32, i32* %58, align 4
  %60 = getelementptr inbounds i8, i8* %57, i32 %59
  br label %63
61:
  %62 = getelementptr inbounds %struct.program_header, %struct.program_header* %18, i32 1
  br label %17
63:
  %64 = phi i8* [ %60, %55 ], [ null, %17 ]
  store i8* %64, i8** %6, align 4
  %65 = getelementptr inbounds %struct.image_info, %struct.image_info* %4, i32 0, i32 1
  %66 = getelementptr inbounds i8, i8* %2, i32 12
  %67 = load i8, i8* %66, align 4
  %68 = icmp eq i8 %67, 0
  br i1 %68, label %72, label %69
69:
  %70 = getelementptr inbounds %struct.loaded_image, %struct.loaded_image* %0, i32 0, i32 1
  %71 = load i8*, i8** %70, align 4
  br label %72
72:
  %73 = phi i8* [ %71, %69 ], [ null, %63 ]
  store i8* %73, i8** %65, align 4
  store i8 1, i8* %66, align 4
  %74 = icmp eq i8* %64, null
  br i1 %74, label %83, label %75
75:
  %76 = bitcast i8* %2 to i1 (%struct.image_info*, i8*)**
  %77 = load i1 (%struct.image_info*, i8*)*, i1 (%struct.image_info*, i8*)** %76, align 4
  %78 = getelementptr inbounds i8, i8* %2, i32 4
  %79 = bitcast i8* %78 to i8**
  %80 = load i8*, i8** %79, align 4
  %81 = call zeroext i1 %77(%struct.image_info* nonnull %4, i8* %80) #4
  %82 = zext i1 %81 to i32
  br label %83
83:
  %84 = phi i32 [ 0, %72 ], [ %82, %75 ]
  ret i32 %84
}
define internal fastcc zeroext i1 @get_file_status(i32 %0, %struct.file_status* %1) unnamed_addr #3 {
  %3 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i32 0, i32 0, i32 0, i32 1
  store i64 0, i64* %3, align 8
  %4 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i32 0, i32 0, i32 0, i32 0
  store i64 0, i64* %4, align 8
  %5 = tail call i32 @fstat(i32 %0, %struct.file_status* %1) #4
  %6 = icmp eq i32 %5, 0
  ret i1 %6
}
declare i32 @fstat(i32, %struct.file_status*) local_unnamed_addr #2
define internal fastcc zeroext i1 @is_same_file(i32 %0) unnamed_addr #3 {
  %2 = alloca %struct.file_status, align 8
  %3 = bitcast %struct.file_status* %2 to i8*
  %4 = call fastcc zeroext i1 @get_file_status(i32 %0, %struct.file_status* nonnull %2) #5
  br i1 %4, label %5, label %15
5:
  %6 = getelementptr inbounds %struct.file_status, %struct.file_status* %2, i32 0, i32 0, i32 0, i32 0
  %7 = load i64, i64* %6, align 8
  %8 = load i64, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 0, i32 0, i32 0), align 8
  %9 = icmp eq i64 %7, %8
  br i1 %9, label %10, label %15
10:
  %11 = getelementptr inbounds %struct.file_status, %struct.file_status* %2, i32 0, i32 0, i32 0, i32 1
  %12 = load i64, i64* %11, align 8
  %13 = load i64, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 0, i32 0, i32 1), align 8
  %14 = icmp eq i64 %12, %13
  br label %15
15:
  %16 = phi i1 [ false, %5 ], [ false, %1 ], [ %14, %10 ]
  ret i1 %16
}
declare i32 @fcntl(i32, i32, ...) local_unnamed_addr #2
declare i32 @pthread_atfork(void ()*, void ()*, void ()*) local_unnamed_addr #2
define internal fastcc zeroext i1 @has_duplicate() unnamed_addr #3 {
  %1 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i32 0, i32 1), align 8
  %2 = icmp sgt i32 %1, 0
  br i1 %2, label %3, label %5
3:
  %4 = tail call fastcc zeroext i1 @is_same_file(i32 %1) #5
  br label %5
5:
  %6 = phi i1 [ false, %0 ], [ %4, %3 ]
  ret i1 %6
}
declare i32 @close(i32) local_unnamed_addr #2
declare i32 @write(i32, i8*, i32) local_unnamed_addr #2
define internal fastcc void @write_without_signals(i32 %0, i8* %1, i32 %2) unnamed_addr #3 {
  %4 = tail call fastcc zeroext i1 @write_all(i32 %0, i8* %1, i32 %2) #5
  ret void
}
attributes #0 = { nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }
