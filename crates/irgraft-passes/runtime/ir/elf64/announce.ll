; Generated from announce.c by `cargo xtask runtime`.
source_filename = "announce.c"
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n64-S128"
target triple = "riscv64-unknown-linux-gnu"
%struct.error_stream = type { %struct.file_identity, i32, i8, i8 }
%struct.file_identity = type { [2 x i64] }
%struct.file_status = type { %struct.file_identity, [60 x i32] }
%struct.image_iteration = type { i1 (%struct.image_info*, i8*)*, i8*, i32, i8 }
%struct.image_info = type { i8*, i8* }
%struct.loaded_image = type { i8*, i8*, %struct.program_header*, i16 }
%struct.program_header = type { i32, i64, i64, i64, i64, i64, [2 x i32] }
%struct.note = type { i32, i32, i32, [8 x i8], i32 }
@image = local_unnamed_addr global %struct.error_stream zeroinitializer, align 8
@note_type = external local_unnamed_addr constant i32, align 4
@stdout = external local_unnamed_addr global i8*, align 8
define void @load() local_unnamed_addr #0 {
  %1 = alloca %struct.file_status, align 8
  %2 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %3 = icmp eq i8 %2, 0
  br i1 %3, label %4, label %21
4:
  %5 = tail call i32* @__errno_location() #4
  %6 = load i32, i32* %5, align 4
  %7 = load i32, i32* @note_type, align 4
  tail call fastcc void @visit_images(i32 signext %7) #5
  %8 = bitcast %struct.file_status* %1 to i8*
  %9 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %10 = icmp eq i8 %9, 0
  br i1 %10, label %11, label %18
11:
  %12 = call fastcc zeroext i1 @get_file_status(i32 signext 2, %struct.file_status* nonnull %1) #4
  br i1 %12, label %13, label %18
13:
  %14 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 0, i32 0, i64 0
  %15 = load i64, i64* %14, align 8
  store i64 %15, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 0), align 8
  %16 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 0, i32 0, i64 1
  %17 = load i64, i64* %16, align 8
  store i64 %17, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 1), align 8
  br label %18
18:
  store i8 1, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  call fastcc void @retain_error_stream(i32 signext 2) #5
  %19 = call signext i32 @pthread_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork) #4
  %20 = call i32* @__errno_location() #4
  store i32 %6, i32* %20, align 4
  br label %21
21:
  ret void
}
declare i32* @__errno_location() local_unnamed_addr #2
define internal fastcc void @visit_images(i32 signext %0) unnamed_addr #3 {
  %2 = alloca i8*, align 8
  %3 = alloca %struct.image_iteration, align 8
  %4 = bitcast %struct.image_iteration* %3 to i8*
  %5 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %3, i64 0, i32 0
  store i1 (%struct.image_info*, i8*)* @copy_error_stream, i1 (%struct.image_info*, i8*)** %5, align 8
  %6 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %3, i64 0, i32 1
  store i8* null, i8** %6, align 8
  %7 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %3, i64 0, i32 2
  store i32 %0, i32* %7, align 8
  %8 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %3, i64 0, i32 3
  store i8 0, i8* %8, align 4
  %9 = bitcast i8** %2 to i8*
  store volatile i8* bitcast (i32 (i32 (%struct.loaded_image*, i64, i8*)*, i8*)* @dl_iterate_phdr to i8*), i8** %2, align 8
  %10 = load volatile i8*, i8** %2, align 8
  %11 = icmp eq i8* %10, null
  br i1 %11, label %14, label %12
12:
  %13 = call signext i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)* nonnull @visit_loaded_image, i8* nonnull %4) #4
  br label %14
14:
  ret void
}
define internal zeroext i1 @copy_error_stream(%struct.image_info* nocapture readonly %0, i8* nocapture readnone %1) #0 {
  %3 = bitcast %struct.image_info* %0 to %struct.error_stream**
  %4 = load %struct.error_stream*, %struct.error_stream** %3, align 8
  %5 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i64 0, i32 2
  %6 = load i8, i8* %5, align 4
  %7 = icmp eq i8 %6, 0
  br i1 %7, label %19, label %8
8:
  %9 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i64 0, i32 0, i32 0, i64 0
  %10 = load i64, i64* %9, align 8
  store i64 %10, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 0), align 8
  %11 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i64 0, i32 0, i32 0, i64 1
  %12 = load i64, i64* %11, align 8
  store i64 %12, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 1), align 8
  store i8 1, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %13 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i64 0, i32 3
  %14 = load i8, i8* %13, align 1
  %15 = icmp eq i8 %14, 0
  br i1 %15, label %16, label %19
16:
  %17 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %4, i64 0, i32 1
  %18 = load i32, i32* %17, align 8
  tail call fastcc void @retain_error_stream(i32 signext %18) #5
  br label %19
19:
  %20 = xor i1 %7, true
  ret i1 %20
}
define internal fastcc void @retain_error_stream(i32 signext %0) unnamed_addr #0 {
  %2 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %3 = icmp sgt i32 %2, 0
  br i1 %3, label %20, label %4
4:
  %5 = tail call fastcc zeroext i1 @is_same_file(i32 signext %0) #5
  br i1 %5, label %6, label %20
6:
  %7 = phi i32 [ %13, %17 ], [ -1, %4 ]
  %8 = phi i32 [ %18, %17 ], [ 512, %4 ]
  %9 = icmp ugt i32 %8, 2
  %10 = icmp slt i32 %7, 0
  %11 = select i1 %9, i1 %10, i1 false
  br i1 %11, label %12, label %19
12:
  %13 = tail call signext i32 (i32, i32, ...) @fcntl(i32 signext %0, i32 signext 0, i32 signext %8) #4
  %14 = icmp sgt i32 %13, -1
  br i1 %14, label %15, label %17
15:
  %16 = tail call signext i32 (i32, i32, ...) @fcntl(i32 signext %13, i32 signext 2, i32 signext 1) #4
  br label %17
17:
  %18 = lshr i32 %8, 1
  br label %6
19:
  store i32 %7, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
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
  %10 = tail call fastcc zeroext i1 @write_all(i32 signext 2, i8* %0, i64 %1) #5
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
  %5 = tail call fastcc zeroext i1 @write_all(i32 signext 1, i8* %0, i64 %1) #5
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
declare extern_weak signext i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)*, i8*) #2
define internal signext i32 @visit_loaded_image(%struct.loaded_image* nocapture readonly %0, i64 %1, i8* nocapture %2) #0 {
  %4 = alloca %struct.image_info, align 8
  %5 = bitcast %struct.image_info* %4 to i8*
  %6 = getelementptr inbounds %struct.image_info, %struct.image_info* %4, i64 0, i32 0
  %7 = getelementptr inbounds i8, i8* %2, i64 16
  %8 = bitcast i8* %7 to i32*
  %9 = load i32, i32* %8, align 8
  %10 = getelementptr inbounds %struct.loaded_image, %struct.loaded_image* %0, i64 0, i32 2
  %11 = load %struct.program_header*, %struct.program_header** %10, align 8
  %12 = getelementptr inbounds %struct.loaded_image, %struct.loaded_image* %0, i64 0, i32 3
  %13 = load i16, i16* %12, align 8
  %14 = zext i16 %13 to i64
  %15 = getelementptr inbounds %struct.program_header, %struct.program_header* %11, i64 %14
  %16 = getelementptr inbounds %struct.loaded_image, %struct.loaded_image* %0, i64 0, i32 0
  br label %17
17:
  %18 = phi %struct.program_header* [ %11, %3 ], [ %66, %65 ]
  %19 = icmp eq %struct.program_header* %18, %15
  br i1 %19, label %67, label %20
20:
  %21 = getelementptr inbounds %struct.program_header, %struct.program_header* %18, i64 0, i32 0
  %22 = load i32, i32* %21, align 8
  %23 = icmp eq i32 %22, 4
  br i1 %23, label %24, label %65
24:
  %25 = getelementptr inbounds %struct.program_header, %struct.program_header* %18, i64 0, i32 5
  %26 = load i64, i64* %25, align 8
  %27 = getelementptr inbounds %struct.program_header, %struct.program_header* %18, i64 0, i32 2
  br label %28
28:
  %29 = phi i64 [ %57, %46 ], [ 0, %24 ]
  %30 = add i64 %29, 24
  %31 = icmp ugt i64 %30, %26
  br i1 %31, label %65, label %32
32:
  %33 = load i8*, i8** %16, align 8
  %34 = ptrtoint i8* %33 to i64
  %35 = load i64, i64* %27, align 8
  %36 = add i64 %29, %34
  %37 = add i64 %36, %35
  %38 = inttoptr i64 %37 to %struct.note*
  %39 = getelementptr inbounds %struct.note, %struct.note* %38, i64 0, i32 2
  %40 = load i32, i32* %39, align 4
  %41 = icmp eq i32 %40, %9
  %42 = getelementptr inbounds %struct.note, %struct.note* %38, i64 0, i32 0
  %43 = load i32, i32* %42, align 4
  %44 = icmp eq i32 %43, 8
  %45 = select i1 %41, i1 %44, i1 false
  br i1 %45, label %58, label %46
46:
  %47 = add i32 %43, 3
  %48 = and i32 %47, -4
  %49 = zext i32 %48 to i64
  %50 = getelementptr inbounds %struct.note, %struct.note* %38, i64 0, i32 1
  %51 = load i32, i32* %50, align 4
  %52 = add i32 %51, 3
  %53 = and i32 %52, -4
  %54 = zext i32 %53 to i64
  %55 = add i64 %29, 12
  %56 = add i64 %55, %49
  %57 = add i64 %56, %54
  br label %28
58:
  %59 = inttoptr i64 %37 to %struct.note*
  %60 = inttoptr i64 %37 to i8*
  %61 = getelementptr inbounds %struct.note, %struct.note* %59, i64 0, i32 4
  %62 = load i32, i32* %61, align 4
  %63 = sext i32 %62 to i64
  %64 = getelementptr inbounds i8, i8* %60, i64 %63
  br label %67
65:
  %66 = getelementptr inbounds %struct.program_header, %struct.program_header* %18, i64 1
  br label %17
67:
  %68 = phi i8* [ %64, %58 ], [ null, %17 ]
  store i8* %68, i8** %6, align 8
  %69 = getelementptr inbounds %struct.image_info, %struct.image_info* %4, i64 0, i32 1
  %70 = getelementptr inbounds i8, i8* %2, i64 20
  %71 = load i8, i8* %70, align 4
  %72 = icmp eq i8 %71, 0
  br i1 %72, label %76, label %73
73:
  %74 = getelementptr inbounds %struct.loaded_image, %struct.loaded_image* %0, i64 0, i32 1
  %75 = load i8*, i8** %74, align 8
  br label %76
76:
  %77 = phi i8* [ %75, %73 ], [ null, %67 ]
  store i8* %77, i8** %69, align 8
  store i8 1, i8* %70, align 4
  %78 = icmp eq i8* %68, null
  br i1 %78, label %86, label %79
79:
  %80 = bitcast i8* %2 to i1 (%struct.image_info*, i8*)**
  %81 = load i1 (%struct.image_info*, i8*)*, i1 (%struct.image_info*, i8*)** %80, align 8
  %82 = getelementptr inbounds i8, i8* %2, i64 8
  %83 = bitcast i8* %82 to i8**
  %84 = load i8*, i8** %83, align 8
  %85 = call zeroext i1 %81(%struct.image_info* nonnull %4, i8* %84) #4
  br label %86
86:
  %87 = phi i1 [ false, %76 ], [ %85, %79 ]
  %88 = zext i1 %87 to i32
  ret i32 %88
}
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
  %4 = call fastcc zeroext i1 @get_file_status(i32 signext %0, %struct.file_status* nonnull %2) #5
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
  %4 = tail call fastcc zeroext i1 @is_same_file(i32 signext %1) #5
  br label %5
5:
  %6 = phi i1 [ false, %0 ], [ %4, %3 ]
  ret i1 %6
}
declare signext i32 @close(i32 signext) local_unnamed_addr #2
declare signext i32 @write(i32 signext, i8*, i64) local_unnamed_addr #2
define internal fastcc void @write_without_signals(i32 signext %0, i8* %1, i64 %2) unnamed_addr #3 {
  %4 = tail call fastcc zeroext i1 @write_all(i32 signext %0, i8* %1, i64 %2) #5
  ret void
}
attributes #0 = { nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }
