; Generated from announce.c by `cargo xtask runtime`.
source_filename = "announce.c"
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"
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
@__dso_handle = extern_weak hidden global i8, align 1
@.str = private unnamed_addr constant [15 x i8] c"/proc/self/fd/\00", align 1
@sleep_briefly.duration = internal constant [2 x i64] [i64 0, i64 50000], align 8
@discard_write_signal.mask = internal constant i64 16781312, align 8
@discard_write_signal.no_timeout = internal constant [2 x i64] zeroinitializer, align 8
define void @load() local_unnamed_addr #0 {
  %1 = alloca i8*, align 8
  %2 = alloca i8*, align 8
  %3 = alloca %struct.file_status, align 8
  %4 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %5 = icmp eq i8 %4, 0
  br i1 %5, label %6, label %30
6:
  %7 = load i32, i32* @note_type, align 4
  tail call fastcc void @visit_images(i32 %7) #6
  %8 = bitcast %struct.file_status* %3 to i8*
  %9 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %10 = icmp eq i8 %9, 0
  br i1 %10, label %11, label %18
11:
  %12 = call fastcc i1 @get_file_status(i32 2, %struct.file_status* nonnull %3) #8
  br i1 %12, label %13, label %18
13:
  %14 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i64 0, i32 0, i32 0, i64 0
  %15 = load i64, i64* %14, align 8
  store i64 %15, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 0), align 8
  %16 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i64 0, i32 0, i32 0, i64 1
  %17 = load i64, i64* %16, align 8
  store i64 %17, i64* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 0, i32 0, i64 1), align 8
  br label %18
18:
  store i8 1, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  call fastcc void @retain_error_stream(i32 2) #6
  %19 = bitcast i8** %2 to i8*
  store volatile i8* bitcast (i32 (void ()*, void ()*, void ()*, i8*)* @__register_atfork to i8*), i8** %2, align 8
  %20 = load volatile i8*, i8** %2, align 8
  %21 = icmp eq i8* %20, null
  br i1 %21, label %24, label %22
22:
  %23 = call i32 @__register_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork, i8* @__dso_handle) #8
  br label %30
24:
  %25 = bitcast i8** %1 to i8*
  store volatile i8* bitcast (i32 (void ()*, void ()*, void ()*)* @pthread_atfork to i8*), i8** %1, align 8
  %26 = load volatile i8*, i8** %1, align 8
  %27 = icmp eq i8* %26, null
  br i1 %27, label %30, label %28
28:
  %29 = call i32 @pthread_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork) #8
  br label %30
30:
  ret void
}
define internal fastcc void @visit_images(i32 %0) unnamed_addr #1 {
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
  %13 = call i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)* nonnull @visit_loaded_image, i8* nonnull %4) #8
  br label %14
14:
  ret void
}
define internal i1 @copy_error_stream(%struct.image_info* nocapture readonly %0, i8* nocapture readnone %1) #0 {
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
  tail call fastcc void @retain_error_stream(i32 %18) #6
  br label %19
19:
  %20 = xor i1 %7, true
  ret i1 %20
}
define internal fastcc void @retain_error_stream(i32 %0) unnamed_addr #0 {
  %2 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %3 = icmp sgt i32 %2, 0
  br i1 %3, label %20, label %4
4:
  %5 = tail call fastcc i1 @is_same_file(i32 %0) #6
  br i1 %5, label %6, label %20
6:
  %7 = sext i32 %0 to i64
  br label %8
8:
  %9 = phi i32 [ -1, %6 ], [ %17, %14 ]
  %10 = phi i32 [ 512, %6 ], [ %18, %14 ]
  %11 = icmp ugt i32 %10, 2
  %12 = icmp slt i32 %9, 0
  %13 = select i1 %11, i1 %12, i1 false
  br i1 %13, label %14, label %19
14:
  %15 = zext i32 %10 to i64
  %16 = tail call fastcc i64 @invoke_kernel(i64 %7, i64 1030, i64 %15, i64 0, i64 25) #8
  %17 = trunc i64 %16 to i32
  %18 = lshr i32 %10, 1
  br label %8
19:
  store i32 %9, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  br label %20
20:
  ret void
}
define internal void @handle_fork() #0 {
  %1 = alloca %struct.file_status, align 8
  %2 = bitcast %struct.file_status* %1 to i8*
  %3 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 3), align 1
  %4 = icmp eq i8 %3, 0
  br i1 %4, label %5, label %28
5:
  %6 = tail call fastcc i1 @has_duplicate() #8
  br i1 %6, label %7, label %28
7:
  %8 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %9 = call fastcc i1 @get_file_status(i32 %8, %struct.file_status* nonnull %1) #8
  br i1 %9, label %10, label %28
10:
  %11 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 1, i64 0
  %12 = load i32, i32* %11, align 8
  %13 = trunc i32 %12 to i16
  %14 = and i16 %13, -4096
  switch i16 %14, label %28 [
    i16 -16384, label %15
    i16 4096, label %15
  ]
15:
  %16 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %17 = call fastcc i32 @reopen_descriptor(i32 %16, i32 2097152) #8
  %18 = sext i32 %17 to i64
  %19 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %20 = sext i32 %19 to i64
  %21 = call fastcc i64 @invoke_kernel(i64 %18, i64 %20, i64 524288, i64 0, i64 24) #8
  %22 = lshr i64 %21, 63
  %23 = trunc i64 %22 to i8
  %24 = xor i8 %23, 1
  store i8 %24, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 3), align 1
  call fastcc void @close_file(i32 %17) #8
  %25 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 3), align 1
  %26 = icmp eq i8 %25, 0
  br i1 %26, label %27, label %28
27:
  call fastcc void @release_error_stream() #8
  br label %28
28:
  ret void
}
define void @unload() local_unnamed_addr #0 {
  tail call fastcc void @release_error_stream() #6
  ret void
}
define internal fastcc void @release_error_stream() unnamed_addr #1 {
  %1 = tail call fastcc i1 @has_duplicate() #6
  br i1 %1, label %2, label %4
2:
  %3 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  tail call fastcc void @close_file(i32 %3) #6
  br label %4
4:
  store i32 0, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  store i8 0, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 3), align 1
  ret void
}
define void @print_to_error(i8* %0, i64 %1) local_unnamed_addr #0 {
  %3 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 2), align 4
  %4 = icmp eq i8 %3, 0
  br i1 %4, label %7, label %5
5:
  %6 = tail call fastcc i1 @is_same_file(i32 2) #8
  br i1 %6, label %7, label %9
7:
  %8 = tail call fastcc i1 @write_all(i32 2, i8* %0, i64 %1) #6
  br label %22
9:
  %10 = tail call fastcc i1 @has_duplicate() #8
  br i1 %10, label %11, label %22
11:
  %12 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %13 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 3), align 1
  %14 = icmp eq i8 %13, 0
  br i1 %14, label %17, label %15
15:
  %16 = tail call fastcc i32 @reopen_descriptor(i32 %12, i32 2049) #8
  br label %17
17:
  %18 = phi i32 [ %16, %15 ], [ %12, %11 ]
  tail call fastcc void @write_without_signals(i32 %18, i8* %0, i64 %1) #8
  %19 = load i8, i8* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 3), align 1
  %20 = icmp eq i8 %19, 0
  br i1 %20, label %22, label %21
21:
  tail call fastcc void @close_file(i32 %18) #8
  br label %22
22:
  ret void
}
define internal fastcc i1 @write_all(i32 %0, i8* %1, i64 %2) unnamed_addr #1 {
  %4 = sext i32 %0 to i64
  br label %5
5:
  %6 = phi i8* [ %15, %14 ], [ %1, %3 ]
  %7 = phi i64 [ %16, %14 ], [ %2, %3 ]
  %8 = icmp eq i64 %7, 0
  %9 = ptrtoint i8* %6 to i64
  br label %10
10:
  br i1 %8, label %20, label %11
11:
  %12 = tail call fastcc i64 @invoke_kernel(i64 %4, i64 %9, i64 %7, i64 0, i64 64) #8
  %13 = icmp sgt i64 %12, 0
  br i1 %13, label %14, label %17
14:
  %15 = getelementptr inbounds i8, i8* %6, i64 %12
  %16 = sub i64 %7, %12
  br label %5
17:
  switch i64 %12, label %20 [
    i64 -11, label %19
    i64 -4, label %18
  ]
18:
  br label %10
19:
  tail call fastcc void @sleep_briefly() #8
  br label %18
20:
  ret i1 %8
}
define void @print_to_output(i8* %0, i64 %1) local_unnamed_addr #0 {
  %3 = tail call fastcc i1 @write_all(i32 1, i8* %0, i64 %1) #6
  ret void
}
define void @flush_output() local_unnamed_addr #0 {
  %1 = tail call i32* @__errno_location() #8
  %2 = load i32, i32* %1, align 4
  %3 = load i8*, i8** @stdout, align 8
  %4 = tail call i32 @fflush(i8* %3) #8
  %5 = tail call i32* @__errno_location() #8
  store i32 %2, i32* %5, align 4
  ret void
}
declare i32* @__errno_location() local_unnamed_addr #3
declare i32 @fflush(i8*) local_unnamed_addr #3
declare extern_weak i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)*, i8*) #3
define internal i32 @visit_loaded_image(%struct.loaded_image* nocapture readonly %0, i64 %1, i8* nocapture %2) #0 {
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
  br i1 %78, label %87, label %79
79:
  %80 = bitcast i8* %2 to i1 (%struct.image_info*, i8*)**
  %81 = load i1 (%struct.image_info*, i8*)*, i1 (%struct.image_info*, i8*)** %80, align 8
  %82 = getelementptr inbounds i8, i8* %2, i64 8
  %83 = bitcast i8* %82 to i8**
  %84 = load i8*, i8** %83, align 8
  %85 = call i1 %81(%struct.image_info* nonnull %4, i8* %84) #8
  %86 = zext i1 %85 to i32
  br label %87
87:
  %88 = phi i32 [ 0, %76 ], [ %86, %79 ]
  ret i32 %88
}
define internal fastcc i1 @get_file_status(i32 %0, %struct.file_status* %1) unnamed_addr #1 {
  %3 = sext i32 %0 to i64
  %4 = ptrtoint %struct.file_status* %1 to i64
  %5 = tail call fastcc i64 @invoke_kernel(i64 %3, i64 %4, i64 0, i64 0, i64 80) #6
  %6 = icmp eq i64 %5, 0
  ret i1 %6
}
define internal fastcc i64 @invoke_kernel(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4) unnamed_addr #1 {
  %6 = tail call i64 asm sideeffect "svc #0", "={x0},{x1},{x2},{x3},{x4},{x5},{x8},{x0},~{memory},~{cc}"(i64 %1, i64 %2, i64 %3, i64 0, i64 0, i64 %4, i64 %0) #7
  ret i64 %6
}
define internal fastcc i1 @is_same_file(i32 %0) unnamed_addr #1 {
  %2 = alloca %struct.file_status, align 8
  %3 = bitcast %struct.file_status* %2 to i8*
  %4 = call fastcc i1 @get_file_status(i32 %0, %struct.file_status* nonnull %2) #6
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
declare extern_weak i32 @__register_atfork(void ()*, void ()*, void ()*, i8*) #3
declare extern_weak i32 @pthread_atfork(void ()*, void ()*, void ()*) #3
define internal fastcc i1 @has_duplicate() unnamed_addr #1 {
  %1 = load i32, i32* getelementptr inbounds (%struct.error_stream, %struct.error_stream* @image, i64 0, i32 1), align 8
  %2 = icmp sgt i32 %1, 0
  br i1 %2, label %3, label %5
3:
  %4 = tail call fastcc i1 @is_same_file(i32 %1) #6
  br label %5
5:
  %6 = phi i1 [ false, %0 ], [ %4, %3 ]
  ret i1 %6
}
define internal fastcc i32 @reopen_descriptor(i32 %0, i32 %1) unnamed_addr #1 {
  %3 = alloca [35 x i8], align 1
  %4 = getelementptr inbounds [35 x i8], [35 x i8]* %3, i64 0, i64 0
  %5 = call fastcc i8* @append_string(i8* nonnull %4) #6
  %6 = sext i32 %0 to i64
  %7 = call fastcc i8* @append_decimal(i8* %5, i64 %6, i64 0) #6
  %8 = call fastcc i32 @open_file(i8* nonnull %4, i32 %1) #6
  ret i32 %8
}
define internal fastcc void @close_file(i32 %0) unnamed_addr #1 {
  %2 = sext i32 %0 to i64
  %3 = tail call fastcc i64 @invoke_kernel(i64 %2, i64 0, i64 0, i64 0, i64 57) #6
  ret void
}
define internal fastcc nonnull i8* @append_decimal(i8* %0, i64 %1, i64 %2) unnamed_addr #4 {
  %4 = icmp ugt i64 %1, 9
  br i1 %4, label %5, label %9
5:
  %6 = udiv i64 %1, 10
  %7 = add nsw i64 %2, -1
  %8 = tail call fastcc i8* @append_decimal(i8* %0, i64 %6, i64 %7) #6
  br label %16
9:
  %10 = phi i8* [ %14, %13 ], [ %0, %3 ]
  %11 = phi i64 [ %15, %13 ], [ %2, %3 ]
  %12 = icmp sgt i64 %11, 1
  br i1 %12, label %13, label %16
13:
  %14 = getelementptr inbounds i8, i8* %10, i64 1
  store i8 32, i8* %10, align 1
  %15 = add nsw i64 %11, -1
  br label %9
16:
  %17 = phi i8* [ %8, %5 ], [ %10, %9 ]
  %18 = urem i64 %1, 10
  %19 = trunc i64 %18 to i8
  %20 = or i8 %19, 48
  %21 = getelementptr inbounds i8, i8* %17, i64 1
  store i8 %20, i8* %17, align 1
  store i8 0, i8* %21, align 1
  ret i8* %21
}
define internal fastcc i8* @append_string(i8* writeonly %0) unnamed_addr #5 {
  br label %2
2:
  %3 = phi i8* [ %0, %1 ], [ %9, %7 ]
  %4 = phi i8* [ getelementptr inbounds ([15 x i8], [15 x i8]* @.str, i64 0, i64 0), %1 ], [ %8, %7 ]
  %5 = load i8, i8* %4, align 1
  store i8 %5, i8* %3, align 1
  %6 = icmp eq i8* %4, getelementptr inbounds ([15 x i8], [15 x i8]* @.str, i64 0, i64 14)
  br i1 %6, label %10, label %7
7:
  %8 = getelementptr inbounds i8, i8* %4, i64 1
  %9 = getelementptr inbounds i8, i8* %3, i64 1
  br label %2
10:
  ret i8* %3
}
define internal fastcc i32 @open_file(i8* %0, i32 %1) unnamed_addr #1 {
  %3 = ptrtoint i8* %0 to i64
  %4 = or i32 %1, 524544
  %5 = sext i32 %4 to i64
  %6 = tail call fastcc i64 @invoke_kernel(i64 -100, i64 %3, i64 %5, i64 438, i64 56) #6
  %7 = trunc i64 %6 to i32
  ret i32 %7
}
define internal fastcc void @sleep_briefly() unnamed_addr #1 {
  %1 = tail call fastcc i64 @invoke_kernel(i64 ptrtoint ([2 x i64]* @sleep_briefly.duration to i64), i64 0, i64 0, i64 0, i64 101) #6
  ret void
}
define internal fastcc void @write_without_signals(i32 %0, i8* %1, i64 %2) unnamed_addr #1 {
  %4 = tail call fastcc i64 @block_signals() #6
  %5 = tail call fastcc i1 @write_all(i32 %0, i8* %1, i64 %2) #6
  br i1 %5, label %8, label %6
6:
  %7 = tail call fastcc i64 @invoke_kernel(i64 ptrtoint (i64* @discard_write_signal.mask to i64), i64 0, i64 ptrtoint ([2 x i64]* @discard_write_signal.no_timeout to i64), i64 8, i64 137) #8
  br label %8
8:
  tail call fastcc void @restore_signals(i64 %4) #6
  ret void
}
define internal fastcc i64 @block_signals() unnamed_addr #1 {
  %1 = alloca i64, align 8
  %2 = alloca i64, align 8
  store i64 16781312, i64* %1, align 8
  %3 = bitcast i64* %2 to i8*
  store i64 0, i64* %2, align 8
  %4 = ptrtoint i64* %1 to i64
  %5 = ptrtoint i64* %2 to i64
  %6 = call fastcc i64 @invoke_kernel(i64 0, i64 %4, i64 %5, i64 8, i64 135) #6
  %7 = load i64, i64* %2, align 8
  ret i64 %7
}
define internal fastcc void @restore_signals(i64 %0) unnamed_addr #1 {
  %2 = alloca i64, align 8
  store i64 %0, i64* %2, align 8
  %3 = ptrtoint i64* %2 to i64
  %4 = call fastcc i64 @invoke_kernel(i64 2, i64 %3, i64 0, i64 8, i64 135) #6
  ret void
}
attributes #0 = { nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }
attributes #7 = { nounwind }
attributes #8 = { nounwind }
