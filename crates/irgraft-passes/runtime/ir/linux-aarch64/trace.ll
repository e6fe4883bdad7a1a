; Generated from trace.c by `cargo xtask runtime`.
source_filename = "trace.c"
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"
%struct.image = type { %struct.process*, i8, i8, i8 }
%struct.process = type { %struct.session*, %struct.error_stream, i32, i32, i8, i8, i8, %struct.trace_file }
%struct.session = type { i32, i32, i32, i32, i32, i8, %struct.stream*, %struct.stream*, [1024 x %struct.stream*] }
%struct.stream = type { i64, i32*, i64, i32, i32, i32, i64, %struct.chunk_header*, %struct.stream*, [64 x i8] }
%struct.chunk_header = type { i32, i32, [2 x i32] }
%struct.error_stream = type { %struct.file_identity, i32, i8, i8 }
%struct.file_identity = type { [2 x i64] }
%struct.trace_file = type { %struct.output_path, %struct.file_identity, i32, %struct.trace_header*, i8*, i64, i8* }
%struct.output_path = type { [4096 x i8], [4144 x i8], i64, i32, i8, i8 }
%struct.trace_header = type { i64, i32, i32, i64, %struct.clock_sample, i64, i64, i64, i32, i32, [16 x i8] }
%struct.clock_sample = type { i64, i64 }
%struct.unit = type { i32, i32, i32, i32, i8*, [0 x i32] }
%struct.program_header = type { i32, i64, i64, i64, i64, i64, [2 x i32] }
%struct.file_status = type { %struct.file_identity, [60 x i32] }
%struct.process_search = type { i8*, i8*, i8 }
%struct.image_info = type { i8*, i8* }
%struct.image_iteration = type { i1 (%struct.image_info*, i8*)*, i8*, i32, i8 }
%struct.loaded_image = type { i8*, i8*, %struct.program_header*, i16 }
%struct.note = type { i32, i32, i32, [8 x i8], i32 }
@image = global %struct.image zeroinitializer, align 8
@cached_stream = internal thread_local global %struct.stream* null, align 8
@probes = internal global [4 x i8*] [i8* getelementptr ([0 x i8], [0 x i8]* @__libc_start_main, i32 0, i64 1), i8* getelementptr ([0 x i8], [0 x i8]* @__libc_init, i32 0, i64 1), i8* getelementptr (i8, i8* bitcast (i8*** @__environ to i8*), i64 1), i8* getelementptr ([0 x i8], [0 x i8]* @__ehdr_start, i32 0, i64 1)], align 8
@__libc_start_main = extern_weak global [0 x i8], align 1
@__libc_init = extern_weak global [0 x i8], align 1
@__environ = extern_weak global i8**, align 8
@__ehdr_start = extern_weak hidden global [0 x i8], align 1
@sleep_briefly.duration = internal constant [2 x i64] [i64 0, i64 50000], align 8
@discard_write_signal.mask = internal constant i64 16781312, align 8
@discard_write_signal.no_timeout = internal constant [2 x i64] zeroinitializer, align 8
@.str = private unnamed_addr constant [24 x i8] c"(irgraft) cannot write \00", align 1
@.str.1 = private unnamed_addr constant [24 x i8] c"; the trace stops here\0A\00", align 1
@.str.2 = private unnamed_addr constant [15 x i8] c"/proc/self/fd/\00", align 1
@.str.3 = private unnamed_addr constant [3 x i8] c"%p\00", align 1
@.str.4 = private unnamed_addr constant [2 x i8] c".\00", align 1
@.str.5 = private unnamed_addr constant [2 x i8] c"-\00", align 1
@.str.6 = private unnamed_addr constant [16 x i8] c"/proc/self/stat\00", align 1
@.str.7 = private unnamed_addr constant [1 x i8] zeroinitializer, align 1
@.str.8 = private unnamed_addr constant [15 x i8] c"irgraft.trace.\00", align 1
@note_type = external local_unnamed_addr constant i32, align 4
@.str.9 = private unnamed_addr constant [16 x i8] c"/proc/self/maps\00", align 1
@.str.10 = private unnamed_addr constant [8 x i8] c"/memfd:\00", align 1
@.str.11 = private unnamed_addr constant [60 x i8] c"(irgraft) no trace: the program is setuid or out of memory\0A\00", align 1
@.str.12 = private unnamed_addr constant [15 x i8] c"IRGRAFT_TRACE=\00", align 1
@.str.13 = private unnamed_addr constant [17 x i8] c"irgraft.%p.trace\00", align 1
@.str.14 = private unnamed_addr constant [19 x i8] c"/proc/self/environ\00", align 1
@.str.15 = private unnamed_addr constant [6 x i8] c"/dev/\00", align 1
@.str.16 = private unnamed_addr constant [10 x i8] c"/dev/shm/\00", align 1
@.str.17 = private unnamed_addr constant [4 x i8] c"...\00", align 1
@__dso_handle = extern_weak hidden global i8, align 1
define i64 @enter(%struct.unit* %0, i64 %1) local_unnamed_addr #0 {
  %3 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2), align 1
  %4 = icmp eq i8 %3, 0
  br i1 %4, label %8, label %5, !prof !8
5:
  %6 = load volatile %struct.stream*, %struct.stream** @cached_stream, align 8
  %7 = icmp eq %struct.stream* %6, null
  br i1 %7, label %8, label %10, !prof !8
8:
  %9 = tail call fastcc i64 @enter_slowly(%struct.unit* %0, i64 %1) #10
  br label %53
10:
  %11 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0
  %12 = load atomic volatile i32, i32* %11 acquire, align 8
  %13 = getelementptr inbounds %struct.stream, %struct.stream* %6, i64 0, i32 3
  %14 = load volatile i32, i32* %13, align 8
  %15 = icmp eq i32 %12, %14
  br i1 %15, label %18, label %16, !prof !9
16:
  %17 = tail call fastcc i64 @enter_slowly(%struct.unit* nonnull %0, i64 %1) #10
  br label %53
18:
  %19 = getelementptr inbounds %struct.stream, %struct.stream* %6, i64 0, i32 0
  %20 = load volatile i64, i64* %19, align 128
  %21 = tail call i64 asm sideeffect "mrs $0, cntvct_el0", "=r"() #11
  %22 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 1
  %23 = load volatile i32, i32* %22, align 4
  %24 = trunc i64 %1 to i32
  %25 = add i32 %23, %24
  %26 = icmp ugt i32 %25, 32767
  %27 = trunc i64 %20 to i16
  %28 = icmp eq i16 %27, 0
  %29 = select i1 %26, i1 true, i1 %28
  br i1 %29, label %41, label %30, !prof !11
30:
  %31 = getelementptr inbounds %struct.stream, %struct.stream* %6, i64 0, i32 2
  %32 = load volatile i64, i64* %31, align 16
  %33 = sub i64 %21, %32
  %34 = icmp ugt i64 %33, 65535
  br i1 %34, label %41, label %35, !prof !8
35:
  %36 = getelementptr inbounds %struct.stream, %struct.stream* %6, i64 0, i32 1
  %37 = load volatile i32*, i32** %36, align 8
  %38 = add i64 %20, 4294967295
  %39 = cmpxchg volatile i64* %19, i64 %20, i64 %38 monotonic monotonic, align 8
  %40 = extractvalue { i64, i1 } %39, 1
  br i1 %40, label %43, label %41, !prof !9
41:
  %42 = tail call fastcc i64 @enter_slowly(%struct.unit* nonnull %0, i64 %1) #10
  br label %53
43:
  %44 = and i64 %20, 65535
  %45 = sub nsw i64 0, %44
  %46 = getelementptr inbounds i32, i32* %37, i64 %45
  %47 = shl nuw nsw i32 %25, 16
  %48 = trunc i64 %21 to i32
  %49 = and i32 %48, 65535
  %50 = or i32 %49, %47
  %51 = or i32 %50, -2147483648
  store volatile i32 %51, i32* %46, align 4
  store volatile i64 %21, i64* %31, align 16
  %52 = lshr i64 %20, 32
  br label %53
53:
  %54 = phi i64 [ %9, %8 ], [ %17, %16 ], [ %42, %41 ], [ %52, %43 ]
  ret i64 %54
}
define internal fastcc i64 @enter_slowly(%struct.unit* %0, i64 %1) unnamed_addr #0 {
  %3 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %4 = icmp eq %struct.process* %3, null
  br i1 %4, label %5, label %44, !prof !8
5:
  %6 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 0), align 8
  %7 = icmp eq i8* %6, inttoptr (i64 1 to i8*)
  br i1 %7, label %8, label %11
8:
  %9 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 1), align 8
  %10 = icmp eq i8* %9, inttoptr (i64 1 to i8*)
  br i1 %10, label %43, label %11
11:
  %12 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 2), align 8
  %13 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 3), align 8
  %14 = icmp ugt i8* %12, inttoptr (i64 1 to i8*)
  %15 = icmp ugt i8* %13, inttoptr (i64 1 to i8*)
  %16 = select i1 %14, i1 %15, i1 false
  br i1 %16, label %17, label %44
17:
  %18 = getelementptr inbounds i8, i8* %12, i64 -1
  %19 = bitcast i8* %18 to i8***
  %20 = load i8**, i8*** %19, align 8
  %21 = icmp eq i8** %20, null
  br i1 %21, label %44, label %22
22:
  %23 = getelementptr inbounds i8, i8* %13, i64 -1
  %24 = getelementptr inbounds i8, i8* %13, i64 31
  %25 = bitcast i8* %24 to i64*
  %26 = load i64, i64* %25, align 8
  %27 = getelementptr inbounds i8, i8* %23, i64 %26
  %28 = bitcast i8* %27 to %struct.program_header*
  %29 = getelementptr inbounds i8, i8* %13, i64 55
  %30 = bitcast i8* %29 to i16*
  %31 = load i16, i16* %30, align 8
  %32 = zext i16 %31 to i64
  br label %33
33:
  %34 = phi i64 [ 0, %22 ], [ %40, %36 ]
  %35 = icmp eq i64 %34, %32
  br i1 %35, label %44, label %36
36:
  %37 = getelementptr inbounds %struct.program_header, %struct.program_header* %28, i64 %34, i32 0
  %38 = load i32, i32* %37, align 8
  %39 = icmp eq i32 %38, 3
  %40 = add nuw nsw i64 %34, 1
  br i1 %39, label %41, label %33
41:
  %42 = icmp ult i64 %34, %32
  br i1 %42, label %43, label %44
43:
  tail call fastcc void @attach_image() #12
  br label %44
44:
  %45 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %46 = icmp eq %struct.process* %45, null
  br i1 %46, label %47, label %50
47:
  %48 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 5, i64 %1
  %49 = atomicrmw add i32* %48, i32 1 monotonic, align 4
  br label %104
50:
  %51 = tail call fastcc %struct.stream* @find_stream(i1 true) #12
  %52 = icmp eq %struct.stream* %51, null
  br i1 %52, label %104, label %53
53:
  %54 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0
  %55 = load atomic volatile i32, i32* %54 acquire, align 8
  %56 = getelementptr inbounds %struct.stream, %struct.stream* %51, i64 0, i32 3
  %57 = load volatile i32, i32* %56, align 8
  %58 = icmp eq i32 %55, %57
  br i1 %58, label %97, label %59
59:
  %60 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %61 = getelementptr inbounds %struct.process, %struct.process* %60, i64 0, i32 0
  %62 = load %struct.session*, %struct.session** %61, align 8
  %63 = tail call fastcc i64 @lock_session(%struct.session* %62) #13
  %64 = load volatile i32, i32* %54, align 8
  %65 = getelementptr inbounds %struct.session, %struct.session* %62, i64 0, i32 1
  %66 = load volatile i32, i32* %65, align 4
  %67 = icmp eq i32 %64, %66
  br i1 %67, label %93, label %68
68:
  %69 = getelementptr inbounds %struct.session, %struct.session* %62, i64 0, i32 5
  %70 = load volatile i8, i8* %69, align 4
  %71 = icmp eq i8 %70, 0
  br i1 %71, label %72, label %93
72:
  %73 = getelementptr inbounds %struct.process, %struct.process* %60, i64 0, i32 7
  %74 = getelementptr inbounds %struct.session, %struct.session* %62, i64 0, i32 3
  %75 = load i32, i32* %74, align 4
  %76 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 2
  %77 = load i32, i32* %76, align 8
  %78 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 4
  %79 = load i8*, i8** %78, align 8
  %80 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 3
  %81 = load i32, i32* %80, align 4
  %82 = zext i32 %81 to i64
  %83 = tail call fastcc %struct.chunk_header* @append_chunk(%struct.trace_file* nonnull %73, i32 1, i32 %75, i32 %77, i8* %79, i64 %82) #13
  %84 = icmp eq %struct.chunk_header* %83, null
  br i1 %84, label %92, label %85
85:
  %86 = load i32, i32* %74, align 4
  %87 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 1
  store volatile i32 %86, i32* %87, align 4
  %88 = load i32, i32* %76, align 8
  %89 = load i32, i32* %74, align 4
  %90 = add i32 %89, %88
  store i32 %90, i32* %74, align 4
  %91 = load volatile i32, i32* %65, align 4
  store atomic volatile i32 %91, i32* %54 release, align 8
  br label %93
92:
  tail call fastcc void @stop_session(%struct.process* nonnull %60) #13
  br label %93
93:
  tail call fastcc void @unlock_session(%struct.session* nonnull %62, i64 %63) #13
  %94 = getelementptr inbounds %struct.session, %struct.session* %62, i64 0, i32 5
  %95 = load volatile i8, i8* %94, align 4
  %96 = icmp eq i8 %95, 0
  br i1 %96, label %97, label %104
97:
  %98 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 1
  %99 = load volatile i32, i32* %98, align 4
  %100 = trunc i64 %1 to i32
  %101 = add i32 %99, %100
  %102 = tail call fastcc i32 @append_event(%struct.stream* nonnull %51, i1 true, i32 %101) #10
  %103 = zext i32 %102 to i64
  br label %104
104:
  %105 = phi i64 [ 4294967295, %47 ], [ 4294967295, %50 ], [ %103, %97 ], [ 4294967295, %93 ]
  ret i64 %105
}
define void @leave(i64 %0) local_unnamed_addr #0 {
  %2 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2), align 1
  %3 = icmp eq i8 %2, 0
  br i1 %3, label %7, label %4, !prof !8
4:
  %5 = load volatile %struct.stream*, %struct.stream** @cached_stream, align 8
  %6 = icmp eq %struct.stream* %5, null
  br i1 %6, label %7, label %8, !prof !8
7:
  tail call fastcc void @leave_slowly(i64 %0) #12
  br label %37
8:
  %9 = getelementptr inbounds %struct.stream, %struct.stream* %5, i64 0, i32 0
  %10 = load volatile i64, i64* %9, align 128
  %11 = lshr i64 %10, 32
  %12 = add i64 %0, 1
  %13 = icmp eq i64 %11, %12
  br i1 %13, label %14, label %36, !prof !9
14:
  %15 = tail call i64 asm sideeffect "mrs $0, cntvct_el0", "=r"() #11
  %16 = trunc i64 %10 to i16
  %17 = icmp eq i16 %16, 0
  br i1 %17, label %36, label %18, !prof !8
18:
  %19 = getelementptr inbounds %struct.stream, %struct.stream* %5, i64 0, i32 2
  %20 = load volatile i64, i64* %19, align 16
  %21 = sub i64 %15, %20
  %22 = icmp ugt i64 %21, 65535
  br i1 %22, label %36, label %23, !prof !8
23:
  %24 = getelementptr inbounds %struct.stream, %struct.stream* %5, i64 0, i32 1
  %25 = load volatile i32*, i32** %24, align 8
  %26 = add i64 %10, -4294967297
  %27 = cmpxchg volatile i64* %9, i64 %10, i64 %26 monotonic monotonic, align 8
  %28 = extractvalue { i64, i1 } %27, 1
  br i1 %28, label %29, label %36, !prof !9
29:
  %30 = and i64 %10, 65535
  %31 = sub nsw i64 0, %30
  %32 = getelementptr inbounds i32, i32* %25, i64 %31
  %33 = trunc i64 %15 to i32
  %34 = and i32 %33, 65535
  %35 = or i32 %34, 65536
  store volatile i32 %35, i32* %32, align 4
  store volatile i64 %15, i64* %19, align 16
  br label %37
36:
  tail call fastcc void @leave_slowly(i64 %0) #12
  br label %37
37:
  ret void
}
define internal fastcc void @leave_slowly(i64 %0) unnamed_addr #2 {
  %2 = tail call fastcc %struct.stream* @find_stream(i1 false) #12
  %3 = icmp eq %struct.stream* %2, null
  br i1 %3, label %7, label %4
4:
  %5 = trunc i64 %0 to i32
  %6 = tail call fastcc i32 @append_event(%struct.stream* nonnull %2, i1 false, i32 %5) #10
  br label %7
7:
  ret void
}
define i64 @save_depth() local_unnamed_addr #3 {
  %1 = tail call fastcc %struct.stream* @find_stream(i1 false) #12
  %2 = icmp eq %struct.stream* %1, null
  br i1 %2, label %11, label %3
3:
  %4 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 0
  %5 = load volatile i64, i64* %4, align 128
  %6 = and i64 %5, -4294967296
  %7 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 3
  %8 = load volatile i32, i32* %7, align 8
  %9 = zext i32 %8 to i64
  %10 = or i64 %6, %9
  br label %11
11:
  %12 = phi i64 [ %10, %3 ], [ 0, %0 ]
  ret i64 %12
}
define internal fastcc %struct.stream* @find_stream(i1 %0) unnamed_addr #2 {
  %2 = alloca %struct.trace_header, align 8
  %3 = alloca %struct.file_status, align 8
  %4 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %5 = icmp eq %struct.process* %4, null
  br i1 %5, label %273, label %6
6:
  %7 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 5
  %8 = load i8, i8* %7, align 1
  %9 = icmp eq i8 %8, 0
  br i1 %9, label %10, label %273
10:
  %11 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 0
  %12 = load %struct.session*, %struct.session** %11, align 8
  %13 = getelementptr inbounds %struct.session, %struct.session* %12, i64 0, i32 5
  %14 = load volatile i8, i8* %13, align 4
  %15 = icmp eq i8 %14, 0
  br i1 %15, label %16, label %273
16:
  %17 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %18 = icmp eq i8 %17, 0
  br i1 %18, label %29, label %19
19:
  %20 = load volatile %struct.stream*, %struct.stream** @cached_stream, align 8
  %21 = icmp eq %struct.stream* %20, null
  br i1 %21, label %29, label %22
22:
  %23 = load volatile %struct.stream*, %struct.stream** @cached_stream, align 8
  %24 = getelementptr inbounds %struct.stream, %struct.stream* %23, i64 0, i32 3
  %25 = load volatile i32, i32* %24, align 8
  %26 = icmp eq i32 %25, 0
  br i1 %26, label %29, label %27
27:
  %28 = load volatile %struct.stream*, %struct.stream** @cached_stream, align 8
  br label %273
29:
  %30 = tail call fastcc i64 @block_signals(i64 -1) #12
  %31 = tail call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 178) #12
  %32 = trunc i64 %31 to i32
  %33 = load %struct.session*, %struct.session** %11, align 8
  %34 = and i64 %31, 1023
  %35 = getelementptr inbounds %struct.session, %struct.session* %33, i64 0, i32 8, i64 %34
  %36 = bitcast %struct.stream** %35 to i64*
  %37 = load atomic i64, i64* %36 acquire, align 8
  %38 = inttoptr i64 %37 to %struct.stream*
  br label %39
39:
  %40 = phi %struct.stream* [ %38, %29 ], [ %48, %46 ]
  %41 = icmp eq %struct.stream* %40, null
  br i1 %41, label %55, label %42
42:
  %43 = getelementptr inbounds %struct.stream, %struct.stream* %40, i64 0, i32 5
  %44 = load i32, i32* %43, align 32
  %45 = icmp eq i32 %44, %32
  br i1 %45, label %49, label %46
46:
  %47 = getelementptr inbounds %struct.stream, %struct.stream* %40, i64 0, i32 8
  %48 = load %struct.stream*, %struct.stream** %47, align 8
  br label %39
49:
  %50 = getelementptr inbounds %struct.stream, %struct.stream* %40, i64 0, i32 6
  %51 = load i64, i64* %50, align 8
  %52 = tail call i64 asm sideeffect "mrs $0, tpidr_el0", "=r"() #11
  %53 = icmp eq i64 %51, %52
  %54 = select i1 %53, %struct.stream* %40, %struct.stream* null
  br label %55
55:
  %56 = phi %struct.stream* [ %54, %49 ], [ null, %39 ]
  %57 = icmp ne %struct.stream* %56, null
  %58 = xor i1 %0, true
  %59 = select i1 %57, i1 true, i1 %58
  br i1 %59, label %267, label %60
60:
  %61 = load %struct.session*, %struct.session** %11, align 8
  %62 = tail call fastcc i64 @lock_session(%struct.session* %61) #13
  %63 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 1
  %64 = load volatile i32, i32* %63, align 4
  %65 = icmp eq i32 %64, 0
  br i1 %65, label %66, label %226
66:
  %67 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 2
  %68 = load i32, i32* %67, align 8
  %69 = add i32 %68, 1
  store i32 %69, i32* %67, align 8
  store volatile i32 %69, i32* %63, align 4
  %70 = tail call fastcc i32 @get_process_id() #13
  %71 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 2
  store i32 %70, i32* %71, align 8
  %72 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7
  %73 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 4
  %74 = load i8, i8* %73, align 8
  %75 = icmp ne i8 %74, 0
  %76 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 3
  %77 = load %struct.trace_header*, %struct.trace_header** %76, align 8
  %78 = icmp eq %struct.trace_header* %77, null
  br i1 %78, label %86, label %79
79:
  %80 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 2
  %81 = load i32, i32* %80, align 8
  %82 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 1
  %83 = tail call fastcc i1 @is_same_file(i32 %81, %struct.file_identity* nonnull %82) #13
  br i1 %83, label %84, label %86
84:
  %85 = load i32, i32* %80, align 8
  tail call fastcc void @close_file(i32 %85) #13
  br label %86
86:
  store %struct.trace_header* null, %struct.trace_header** %76, align 8
  %87 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 4
  store i8* null, i8** %87, align 8
  %88 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 6
  %89 = load i8*, i8** %88, align 8
  %90 = icmp eq i8* %89, null
  br i1 %90, label %91, label %93
91:
  %92 = tail call fastcc i8* @allocate(i64 262144) #13
  store i8* %92, i8** %88, align 8
  br label %93
93:
  %94 = bitcast %struct.file_status* %3 to i8*
  %95 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 0, i32 1, i64 0
  %96 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 0, i32 5
  %97 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 0, i32 2
  %98 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 0, i32 1, i64 4096
  %99 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 0, i32 4
  %100 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 0, i32 3
  %101 = bitcast %struct.trace_header* %2 to i8*
  %102 = ptrtoint %struct.trace_header* %2 to i64
  %103 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %2, i64 0, i32 0
  %104 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %2, i64 0, i32 8
  %105 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %2, i64 0, i32 7
  br label %106
106:
  %107 = phi i32 [ 0, %93 ], [ %190, %188 ]
  %108 = phi i32 [ -17, %93 ], [ %189, %188 ]
  %109 = icmp eq i32 %108, -17
  %110 = icmp ult i32 %107, 10000
  %111 = select i1 %109, i1 %110, i1 false
  br i1 %111, label %112, label %191
112:
  %113 = phi i1 [ %135, %134 ], [ false, %106 ]
  %114 = phi i8* [ %136, %134 ], [ %95, %106 ]
  %115 = phi i64 [ %140, %134 ], [ 0, %106 ]
  %116 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 0, i32 0, i64 %115
  %117 = load i8, i8* %116, align 1
  %118 = icmp eq i8 %117, 0
  br i1 %118, label %122, label %119
119:
  %120 = load i8, i8* %96, align 1
  %121 = icmp eq i8 %120, 0
  br i1 %121, label %123, label %122
122:
  store i8 0, i8* %114, align 1
  br i1 %113, label %156, label %141
123:
  %124 = load i64, i64* %97, align 8
  %125 = icmp ult i64 %115, %124
  br i1 %125, label %132, label %126
126:
  %127 = call fastcc i8* @strip_prefix(i8* nonnull %116, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.3, i64 0, i64 0)) #13
  %128 = icmp eq i8* %127, null
  br i1 %128, label %132, label %129
129:
  %130 = call fastcc i8* @append_process_id(i8* nonnull %114, i32 %107) #13
  %131 = add i64 %115, 1
  br label %134
132:
  %133 = getelementptr inbounds i8, i8* %114, i64 1
  store i8 %117, i8* %114, align 1
  br label %134
134:
  %135 = phi i1 [ true, %129 ], [ %113, %132 ]
  %136 = phi i8* [ %130, %129 ], [ %133, %132 ]
  %137 = phi i64 [ %131, %129 ], [ %115, %132 ]
  %138 = icmp uge i8* %136, %98
  %139 = zext i1 %138 to i8
  store i8 %139, i8* %96, align 1
  %140 = add i64 %137, 1
  br label %112
141:
  %142 = load i8, i8* %99, align 4
  %143 = icmp eq i8 %142, 0
  br i1 %143, label %144, label %156
144:
  %145 = load i8, i8* %96, align 1
  %146 = icmp eq i8 %145, 0
  br i1 %146, label %147, label %188
147:
  %148 = icmp eq i32 %107, 0
  br i1 %148, label %149, label %153
149:
  %150 = call fastcc i32 @get_process_id() #13
  %151 = load i32, i32* %100, align 8
  %152 = icmp eq i32 %150, %151
  br i1 %152, label %156, label %153
153:
  %154 = call fastcc i8* @append_string(i8* nonnull %114, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.4, i64 0, i64 0)) #13
  %155 = call fastcc i8* @append_process_id(i8* %154, i32 %107) #13
  br label %156
156:
  %157 = phi i32 [ 2114, %149 ], [ 2242, %122 ], [ 2114, %141 ], [ 2242, %153 ]
  %158 = load i8, i8* %96, align 1
  %159 = icmp eq i8 %158, 0
  br i1 %159, label %160, label %188
160:
  %161 = call fastcc i32 @open_file(i8* nonnull %95, i32 %157) #13
  %162 = icmp slt i32 %161, 0
  br i1 %162, label %188, label %163
163:
  %164 = zext i32 %161 to i64
  %165 = call fastcc i64 @invoke_kernel(i64 %164, i64 6, i64 0, i64 0, i64 0, i64 0, i64 32) #13
  %166 = icmp eq i64 %165, -11
  br i1 %166, label %184, label %167
167:
  %168 = call fastcc i64 @invoke_kernel(i64 %164, i64 %102, i64 88, i64 0, i64 0, i64 0, i64 63) #13
  %169 = icmp eq i64 %168, 88
  %170 = load i64, i64* %103, align 8
  %171 = icmp eq i64 %170, 4990904633913725513
  %172 = select i1 %169, i1 %171, i1 false
  br i1 %172, label %173, label %181
173:
  %174 = load i32, i32* %104, align 8
  %175 = call fastcc i32 @get_process_id() #13
  %176 = icmp eq i32 %174, %175
  br i1 %176, label %177, label %181
177:
  %178 = load i64, i64* %105, align 8
  %179 = call fastcc i64 @get_process_start_time() #13
  %180 = icmp eq i64 %178, %179
  br i1 %180, label %184, label %181
181:
  %182 = call fastcc i64 @invoke_kernel(i64 %164, i64 0, i64 0, i64 0, i64 0, i64 0, i64 46) #13
  %183 = icmp eq i64 %182, 0
  br i1 %183, label %186, label %184
184:
  %185 = phi i32 [ -1, %181 ], [ -17, %177 ], [ -17, %163 ]
  call fastcc void @close_file(i32 %161) #13
  br label %186
186:
  %187 = phi i32 [ %185, %184 ], [ %161, %181 ]
  br label %188
188:
  %189 = phi i32 [ -1, %156 ], [ %187, %186 ], [ %161, %160 ], [ -1, %144 ]
  %190 = add nuw nsw i32 %107, 1
  br label %106
191:
  %192 = call fastcc i1 @get_file_status(i32 %108, %struct.file_status* nonnull %3) #13
  br i1 %192, label %194, label %193
193:
  br label %225
194:
  %195 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i64 0, i32 0, i32 0, i64 0
  %196 = load i64, i64* %195, align 8
  %197 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 1, i32 0, i64 0
  store i64 %196, i64* %197, align 8
  %198 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i64 0, i32 0, i32 0, i64 1
  %199 = load i64, i64* %198, align 8
  %200 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 1, i32 0, i64 1
  store i64 %199, i64* %200, align 8
  call fastcc void @adopt_descriptor(%struct.trace_file* nonnull %72, i32 %108) #13
  %201 = call fastcc i8* @extend_file(%struct.trace_file* nonnull %72, i64 0, i64 128) #13
  %202 = icmp eq i8* %201, null
  br i1 %202, label %224, label %203
203:
  %204 = getelementptr inbounds i8, i8* %201, i64 8
  %205 = bitcast i8* %204 to i32*
  store i32 1, i32* %205, align 8
  %206 = getelementptr inbounds i8, i8* %201, i64 16
  %207 = bitcast i8* %206 to i64*
  store i64 128, i64* %207, align 8
  %208 = call fastcc i32 @get_process_id() #13
  %209 = getelementptr inbounds i8, i8* %201, i64 64
  %210 = bitcast i8* %209 to i32*
  store i32 %208, i32* %210, align 8
  %211 = call fastcc i64 @get_process_start_time() #13
  %212 = getelementptr inbounds i8, i8* %201, i64 56
  %213 = bitcast i8* %212 to i64*
  store i64 %211, i64* %213, align 8
  %214 = getelementptr inbounds i8, i8* %201, i64 72
  %215 = ptrtoint i8* %214 to i64
  %216 = call fastcc i64 @invoke_kernel(i64 16, i64 %215, i64 0, i64 0, i64 0, i64 0, i64 167) #13
  %217 = getelementptr inbounds i8, i8* %201, i64 24
  %218 = bitcast i8* %217 to %struct.clock_sample*
  call fastcc void @sample_clock(%struct.clock_sample* nonnull %218, i1 %75) #13
  %219 = call fastcc i64 @measure_tick_length(%struct.clock_sample* nonnull %218, i1 %75) #13
  %220 = getelementptr inbounds i8, i8* %201, i64 40
  %221 = bitcast i8* %220 to i64*
  store i64 %219, i64* %221, align 8
  %222 = bitcast %struct.trace_header** %76 to i8**
  store i8* %201, i8** %222, align 8
  %223 = bitcast i8* %201 to i64*
  store volatile i64 4990904633913725513, i64* %223, align 8
  br label %226
224:
  br label %225
225:
  call fastcc void @stop_session(%struct.process* nonnull %4) #13
  br label %226
226:
  %227 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 5
  %228 = load volatile i8, i8* %227, align 4
  %229 = icmp eq i8 %228, 0
  br i1 %229, label %230, label %246
230:
  %231 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 6
  %232 = load %struct.stream*, %struct.stream** %231, align 8
  %233 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 7
  %234 = load %struct.stream*, %struct.stream** %233, align 8
  %235 = icmp eq %struct.stream* %232, %234
  br i1 %235, label %236, label %246
236:
  %237 = call fastcc i8* @allocate_wiped_on_fork(i64 65536) #13
  %238 = bitcast %struct.stream** %231 to i8**
  store i8* %237, i8** %238, align 8
  %239 = icmp eq i8* %237, null
  %240 = bitcast i8* %237 to %struct.stream*
  br i1 %239, label %241, label %243
241:
  call fastcc void @stop_session(%struct.process* nonnull %4) #13
  %242 = load %struct.stream*, %struct.stream** %231, align 8
  br label %243
243:
  %244 = phi %struct.stream* [ %242, %241 ], [ %240, %236 ]
  %245 = getelementptr inbounds %struct.stream, %struct.stream* %244, i64 512
  store %struct.stream* %245, %struct.stream** %233, align 8
  br label %246
246:
  %247 = load volatile i8, i8* %227, align 4
  %248 = icmp eq i8 %247, 0
  br i1 %248, label %249, label %265
249:
  %250 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 6
  %251 = load %struct.stream*, %struct.stream** %250, align 8
  %252 = getelementptr inbounds %struct.stream, %struct.stream* %251, i64 1
  store %struct.stream* %252, %struct.stream** %250, align 8
  %253 = load volatile i32, i32* %63, align 4
  %254 = getelementptr inbounds %struct.stream, %struct.stream* %251, i64 0, i32 3
  store volatile i32 %253, i32* %254, align 8
  %255 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 4
  %256 = load i32, i32* %255, align 8
  %257 = add i32 %256, 1
  store i32 %257, i32* %255, align 8
  %258 = getelementptr inbounds %struct.stream, %struct.stream* %251, i64 0, i32 4
  store i32 %256, i32* %258, align 4
  %259 = getelementptr inbounds %struct.stream, %struct.stream* %251, i64 0, i32 5
  store i32 %32, i32* %259, align 32
  %260 = call i64 asm sideeffect "mrs $0, tpidr_el0", "=r"() #11
  %261 = getelementptr inbounds %struct.stream, %struct.stream* %251, i64 0, i32 6
  store i64 %260, i64* %261, align 8
  %262 = load %struct.stream*, %struct.stream** %35, align 8
  %263 = getelementptr inbounds %struct.stream, %struct.stream* %251, i64 0, i32 8
  store %struct.stream* %262, %struct.stream** %263, align 8
  %264 = ptrtoint %struct.stream* %251 to i64
  store atomic i64 %264, i64* %36 release, align 8
  br label %265
265:
  %266 = phi %struct.stream* [ null, %246 ], [ %251, %249 ]
  call fastcc void @unlock_session(%struct.session* nonnull %61, i64 %62) #13
  br label %267
267:
  %268 = phi %struct.stream* [ %56, %55 ], [ %266, %265 ]
  %269 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %270 = icmp eq i8 %269, 0
  br i1 %270, label %272, label %271
271:
  store volatile %struct.stream* %268, %struct.stream** @cached_stream, align 8
  br label %272
272:
  call fastcc void @restore_signals(i64 %30) #12
  br label %273
273:
  %274 = phi %struct.stream* [ %28, %27 ], [ %268, %272 ], [ null, %10 ], [ null, %6 ], [ null, %1 ]
  ret %struct.stream* %274
}
define void @restore_depth(i64 %0) local_unnamed_addr #3 {
  %2 = tail call fastcc %struct.stream* @find_stream(i1 false) #12
  %3 = icmp eq %struct.stream* %2, null
  br i1 %3, label %11, label %4
4:
  %5 = getelementptr inbounds %struct.stream, %struct.stream* %2, i64 0, i32 3
  %6 = load volatile i32, i32* %5, align 8
  %7 = trunc i64 %0 to i32
  %8 = icmp eq i32 %6, %7
  %9 = lshr i64 %0, 32
  %10 = select i1 %8, i64 %9, i64 0
  tail call void @leave(i64 %10) #10
  br label %11
11:
  ret void
}
define void @leave_innermost() local_unnamed_addr #3 {
  %1 = tail call i64 @save_depth() #12
  %2 = icmp ult i64 %1, 4294967296
  br i1 %2, label %6, label %3
3:
  %4 = lshr i64 %1, 32
  %5 = add nsw i64 %4, -1
  tail call void @leave(i64 %5) #10
  br label %6
6:
  ret void
}
define void @load(%struct.unit* %0) local_unnamed_addr #3 {
  tail call fastcc void @attach_image() #12
  %2 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %3 = icmp eq %struct.process* %2, null
  br i1 %3, label %29, label %4
4:
  %5 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %6 = getelementptr inbounds %struct.process, %struct.process* %5, i64 0, i32 5
  %7 = load i8, i8* %6, align 1
  %8 = icmp eq i8 %7, 0
  br i1 %8, label %9, label %29
9:
  %10 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  tail call fastcc void @count_loaded_units(%struct.process* %10, i32 1) #12
  %11 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 2
  br label %12
12:
  %13 = phi i64 [ 0, %9 ], [ %28, %27 ]
  %14 = load i32, i32* %11, align 8
  %15 = zext i32 %14 to i64
  %16 = icmp ult i64 %13, %15
  br i1 %16, label %17, label %29
17:
  %18 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 5, i64 %13
  %19 = load i32, i32* %18, align 4
  br label %20
20:
  %21 = phi i32 [ %19, %17 ], [ %26, %23 ]
  %22 = icmp eq i32 %21, 0
  br i1 %22, label %27, label %23
23:
  %24 = tail call i64 @enter(%struct.unit* nonnull %0, i64 %13) #10
  tail call void @leave(i64 %24) #10
  %25 = load i32, i32* %18, align 4
  %26 = add i32 %25, -1
  store i32 %26, i32* %18, align 4
  br label %20
27:
  %28 = add nuw nsw i64 %13, 1
  br label %12
29:
  ret void
}
define internal fastcc void @attach_image() unnamed_addr #2 {
  %1 = alloca i8*, align 8
  %2 = alloca i8*, align 8
  %3 = alloca i8*, align 8
  %4 = alloca i8*, align 8
  %5 = alloca i8*, align 8
  %6 = alloca %struct.file_status, align 8
  %7 = alloca [64 x i8], align 1
  %8 = alloca [1024 x i8], align 1
  %9 = alloca [160 x i8], align 1
  %10 = alloca %struct.process_search, align 8
  %11 = load i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 3), align 2
  %12 = icmp eq i8 %11, 0
  br i1 %12, label %13, label %261
13:
  store i8 1, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 3), align 2
  %14 = bitcast %struct.process_search* %10 to i8*
  %15 = getelementptr inbounds %struct.process_search, %struct.process_search* %10, i64 0, i32 0
  store i8* null, i8** %15, align 8
  %16 = getelementptr inbounds %struct.process_search, %struct.process_search* %10, i64 0, i32 1
  store i8* null, i8** %16, align 8
  %17 = getelementptr inbounds %struct.process_search, %struct.process_search* %10, i64 0, i32 2
  store i8 0, i8* %17, align 8
  %18 = load i32, i32* @note_type, align 4
  call fastcc void @visit_images(i32 %18, i1 (%struct.image_info*, i8*)* nonnull @check_process, i8* nonnull %14) #13
  %19 = load i8*, i8** %15, align 8
  %20 = icmp eq i8* %19, null
  br i1 %20, label %21, label %86
21:
  %22 = load i8*, i8** %16, align 8
  %23 = icmp eq i8* %22, null
  br i1 %23, label %88, label %24
24:
  %25 = getelementptr inbounds [1024 x i8], [1024 x i8]* %8, i64 0, i64 0
  %26 = getelementptr inbounds [160 x i8], [160 x i8]* %9, i64 0, i64 0
  %27 = call fastcc i32 @open_file(i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.9, i64 0, i64 0), i32 0) #13
  %28 = sext i32 %27 to i64
  %29 = ptrtoint [1024 x i8]* %8 to i64
  br label %30
30:
  %31 = phi i8* [ null, %24 ], [ %40, %39 ]
  %32 = phi i64 [ 0, %24 ], [ %41, %39 ]
  %33 = icmp eq i8* %31, null
  br i1 %33, label %34, label %85
34:
  %35 = call fastcc i64 @invoke_kernel(i64 %28, i64 %29, i64 1024, i64 0, i64 0, i64 0, i64 63) #13
  %36 = icmp sgt i64 %35, 0
  br i1 %36, label %37, label %72
37:
  %38 = getelementptr inbounds [1024 x i8], [1024 x i8]* %8, i64 0, i64 %35
  br label %39
39:
  %40 = phi i8* [ %69, %68 ], [ null, %37 ]
  %41 = phi i64 [ %70, %68 ], [ %32, %37 ]
  %42 = phi i8* [ %71, %68 ], [ %25, %37 ]
  %43 = icmp ne i8* %42, %38
  %44 = icmp eq i8* %40, null
  %45 = select i1 %43, i1 %44, i1 false
  br i1 %45, label %46, label %30
46:
  %47 = load i8, i8* %42, align 1
  %48 = icmp eq i8 %47, 10
  br i1 %48, label %58, label %49
49:
  %50 = icmp eq i64 %41, 0
  br i1 %50, label %51, label %53
51:
  %52 = icmp eq i8 %47, 47
  br i1 %52, label %55, label %68
53:
  %54 = icmp ult i64 %41, 159
  br i1 %54, label %55, label %68
55:
  %56 = add nuw nsw i64 %41, 1
  %57 = getelementptr inbounds [160 x i8], [160 x i8]* %9, i64 0, i64 %41
  store i8 %47, i8* %57, align 1
  br label %68
58:
  %59 = getelementptr inbounds [160 x i8], [160 x i8]* %9, i64 0, i64 %41
  store i8 0, i8* %59, align 1
  %60 = call fastcc i8* @strip_prefix(i8* nonnull %26, i8* getelementptr inbounds ([8 x i8], [8 x i8]* @.str.10, i64 0, i64 0)) #13
  %61 = icmp eq i8* %60, null
  br i1 %61, label %68, label %62
62:
  %63 = call fastcc i8* @strip_prefix(i8* nonnull %60, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.8, i64 0, i64 0)) #13
  %64 = icmp eq i8* %63, null
  br i1 %64, label %68, label %65
65:
  %66 = call fastcc i64 @parse_decimal(i8* nonnull %63) #13
  %67 = inttoptr i64 %66 to i8*
  br label %68
68:
  %69 = phi i8* [ null, %55 ], [ null, %53 ], [ null, %51 ], [ %67, %65 ], [ null, %62 ], [ null, %58 ]
  %70 = phi i64 [ %56, %55 ], [ %41, %53 ], [ 0, %51 ], [ 0, %65 ], [ 0, %62 ], [ 0, %58 ]
  %71 = getelementptr inbounds i8, i8* %42, i64 1
  br label %39
72:
  call fastcc void @close_file(i32 %27) #13
  %73 = call fastcc i8* @allocate(i64 8360) #13
  %74 = icmp eq i8* %73, null
  br i1 %74, label %75, label %76
75:
  br label %261
76:
  %77 = getelementptr inbounds [64 x i8], [64 x i8]* %7, i64 0, i64 0
  %78 = call fastcc i8* @append_string(i8* nonnull %77, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.8, i64 0, i64 0)) #13
  %79 = ptrtoint i8* %73 to i64
  %80 = call fastcc i8* @append_decimal(i8* %78, i64 %79, i64 0) #13
  %81 = ptrtoint [64 x i8]* %7 to i64
  %82 = call fastcc i64 @invoke_kernel(i64 %81, i64 1, i64 0, i64 0, i64 0, i64 0, i64 279) #13
  %83 = trunc i64 %82 to i32
  %84 = call fastcc i8* @map_memory(i64 1, i32 0, i32 2, i32 %83, i64 0) #13
  call fastcc void @close_file(i32 %83) #13
  br label %86
85:
  call fastcc void @close_file(i32 %27) #13
  br label %86
86:
  %87 = phi i8* [ %31, %85 ], [ %73, %76 ], [ %19, %13 ]
  br label %91
88:
  %89 = call fastcc i8* @allocate(i64 8360) #13
  %90 = icmp eq i8* %89, null
  br i1 %90, label %261, label %91
91:
  %92 = phi i8* [ %87, %86 ], [ %89, %88 ]
  %93 = bitcast i8* %92 to %struct.process*
  %94 = bitcast i8* %92 to %struct.session**
  %95 = load %struct.session*, %struct.session** %94, align 8
  %96 = icmp eq %struct.session* %95, null
  br i1 %96, label %97, label %237
97:
  %98 = getelementptr inbounds i8, i8* %92, i64 8
  %99 = bitcast i8* %98 to %struct.error_stream*
  %100 = bitcast %struct.file_status* %6 to i8*
  %101 = getelementptr inbounds i8, i8* %92, i64 28
  %102 = load i8, i8* %101, align 4
  %103 = icmp eq i8 %102, 0
  br i1 %103, label %104, label %114
104:
  %105 = call fastcc i1 @get_file_status(i32 2, %struct.file_status* nonnull %6) #13
  br i1 %105, label %106, label %114
106:
  %107 = getelementptr inbounds %struct.file_status, %struct.file_status* %6, i64 0, i32 0, i32 0, i64 0
  %108 = load i64, i64* %107, align 8
  %109 = bitcast i8* %98 to i64*
  store i64 %108, i64* %109, align 8
  %110 = getelementptr inbounds %struct.file_status, %struct.file_status* %6, i64 0, i32 0, i32 0, i64 1
  %111 = load i64, i64* %110, align 8
  %112 = getelementptr inbounds i8, i8* %92, i64 16
  %113 = bitcast i8* %112 to i64*
  store i64 %111, i64* %113, align 8
  br label %114
114:
  store i8 1, i8* %101, align 4
  %115 = getelementptr inbounds i8, i8* %92, i64 40
  store i8 1, i8* %115, align 8
  %116 = call fastcc i8* @allocate_wiped_on_fork(i64 8232) #13
  %117 = bitcast i8* %92 to i8**
  store i8* %116, i8** %117, align 8
  %118 = icmp eq i8* %116, null
  br i1 %118, label %136, label %119
119:
  %120 = bitcast i8** %5 to i8*
  store volatile i8* bitcast (i64 (i64)* @getauxval to i8*), i8** %5, align 8
  %121 = load volatile i8*, i8** %5, align 8
  %122 = icmp eq i8* %121, null
  br i1 %122, label %128, label %123
123:
  %124 = call i64 @getauxval(i64 23) #13
  %125 = icmp ne i64 %124, 0
  %126 = getelementptr inbounds i8, i8* %92, i64 41
  %127 = zext i1 %125 to i8
  store i8 %127, i8* %126, align 1
  br i1 %125, label %143, label %144
128:
  %129 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 174) #13
  %130 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 175) #13
  %131 = icmp eq i64 %129, %130
  br i1 %131, label %132, label %136
132:
  %133 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 176) #13
  %134 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 177) #13
  %135 = icmp eq i64 %133, %134
  br i1 %135, label %138, label %136
136:
  %137 = getelementptr inbounds i8, i8* %92, i64 41
  store i8 1, i8* %137, align 1
  br label %143
138:
  %139 = call fastcc i64 @invoke_kernel(i64 3, i64 0, i64 0, i64 0, i64 0, i64 0, i64 167) #13
  %140 = icmp ne i64 %139, 1
  %141 = getelementptr inbounds i8, i8* %92, i64 41
  %142 = zext i1 %140 to i8
  store i8 %142, i8* %141, align 1
  br i1 %140, label %143, label %144
143:
  call fastcc void @write_error_string(%struct.error_stream* nonnull %99, i8* getelementptr inbounds ([60 x i8], [60 x i8]* @.str.11, i64 0, i64 0)) #13
  br label %237
144:
  %145 = bitcast i8** %4 to i8*
  store volatile i8* bitcast (i8*** @__environ to i8*), i8** %4, align 8
  %146 = load volatile i8*, i8** %4, align 8
  %147 = icmp eq i8* %146, null
  br i1 %147, label %150, label %148
148:
  %149 = load i8**, i8*** @__environ, align 8
  br label %150
150:
  %151 = phi i8** [ null, %144 ], [ %149, %148 ]
  br label %152
152:
  %153 = phi i8** [ %161, %158 ], [ %151, %150 ]
  %154 = icmp eq i8** %153, null
  br i1 %154, label %162, label %155
155:
  %156 = load i8*, i8** %153, align 8
  %157 = icmp eq i8* %156, null
  br i1 %157, label %162, label %158
158:
  %159 = call fastcc i8* @strip_prefix(i8* nonnull %156, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.12, i64 0, i64 0)) #13
  %160 = icmp eq i8* %159, null
  %161 = getelementptr inbounds i8*, i8** %153, i64 1
  br i1 %160, label %152, label %186
162:
  %163 = bitcast i8** %3 to i8*
  store volatile i8* bitcast (i8*** @__environ to i8*), i8** %3, align 8
  %164 = load volatile i8*, i8** %3, align 8
  %165 = icmp eq i8* %164, null
  br i1 %165, label %169, label %166
166:
  %167 = load i8**, i8*** @__environ, align 8
  %168 = icmp eq i8** %167, null
  br i1 %168, label %169, label %173
169:
  %170 = call fastcc i8* @allocate(i64 4194305) #13
  %171 = icmp eq i8* %170, null
  br i1 %171, label %173, label %172
172:
  call fastcc void @read_short_file(i8* getelementptr inbounds ([19 x i8], [19 x i8]* @.str.14, i64 0, i64 0), i8* nonnull %170, i64 4194304) #13
  br label %173
173:
  %174 = phi i8* [ null, %166 ], [ null, %169 ], [ %170, %172 ]
  br label %175
175:
  %176 = phi i8* [ %185, %184 ], [ %174, %173 ]
  %177 = icmp eq i8* %176, null
  br i1 %177, label %191, label %178
178:
  %179 = load i8, i8* %176, align 1
  %180 = icmp eq i8 %179, 0
  br i1 %180, label %191, label %181
181:
  %182 = call fastcc i8* @strip_prefix(i8* nonnull %176, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.12, i64 0, i64 0)) #13
  %183 = icmp eq i8* %182, null
  br i1 %183, label %184, label %186
184:
  %185 = call fastcc i8* @skip_string(i8* nonnull %176) #13
  br label %175
186:
  %187 = phi i8* [ %182, %181 ], [ %159, %158 ]
  %188 = load i8, i8* %187, align 1
  %189 = icmp eq i8 %188, 0
  %190 = select i1 %189, i8* getelementptr inbounds ([17 x i8], [17 x i8]* @.str.13, i64 0, i64 0), i8* %187
  br label %191
191:
  %192 = phi i8* [ %190, %186 ], [ getelementptr inbounds ([17 x i8], [17 x i8]* @.str.13, i64 0, i64 0), %175 ], [ getelementptr inbounds ([17 x i8], [17 x i8]* @.str.13, i64 0, i64 0), %178 ]
  %193 = getelementptr inbounds i8, i8* %92, i64 48
  %194 = load i8, i8* %192, align 1
  %195 = icmp eq i8 %194, 47
  %196 = ptrtoint i8* %193 to i64
  br i1 %195, label %207, label %197
197:
  %198 = call fastcc i64 @invoke_kernel(i64 %196, i64 4094, i64 0, i64 0, i64 0, i64 0, i64 17) #13
  %199 = icmp sgt i64 %198, 0
  br i1 %199, label %200, label %207
200:
  %201 = load i8, i8* %193, align 1
  %202 = icmp eq i8 %201, 47
  br i1 %202, label %203, label %207
203:
  %204 = call fastcc i8* @skip_string(i8* nonnull %193) #13
  %205 = getelementptr inbounds i8, i8* %204, i64 -1
  store i8 47, i8* %205, align 1
  %206 = ptrtoint i8* %204 to i64
  br label %207
207:
  %208 = phi i64 [ %206, %203 ], [ %196, %200 ], [ %196, %197 ], [ %196, %191 ]
  %209 = phi i8* [ %204, %203 ], [ %193, %200 ], [ %193, %197 ], [ %193, %191 ]
  %210 = sub i64 %208, %196
  %211 = getelementptr inbounds i8, i8* %92, i64 8288
  %212 = bitcast i8* %211 to i64*
  store i64 %210, i64* %212, align 8
  %213 = call fastcc i32 @get_process_id() #13
  %214 = getelementptr inbounds i8, i8* %92, i64 8296
  %215 = bitcast i8* %214 to i32*
  store i32 %213, i32* %215, align 8
  %216 = call fastcc i8* @strip_prefix(i8* nonnull %192, i8* getelementptr inbounds ([6 x i8], [6 x i8]* @.str.15, i64 0, i64 0)) #13
  %217 = icmp eq i8* %216, null
  br i1 %217, label %221, label %218
218:
  %219 = call fastcc i8* @strip_prefix(i8* nonnull %192, i8* getelementptr inbounds ([10 x i8], [10 x i8]* @.str.16, i64 0, i64 0)) #13
  %220 = icmp eq i8* %219, null
  br label %221
221:
  %222 = phi i1 [ false, %207 ], [ %220, %218 ]
  %223 = getelementptr inbounds i8, i8* %92, i64 8300
  %224 = zext i1 %222 to i8
  store i8 %224, i8* %223, align 4
  %225 = call fastcc i8* @skip_string(i8* nonnull %192) #13
  %226 = ptrtoint i8* %225 to i64
  %227 = ptrtoint i8* %192 to i64
  %228 = sub i64 %226, %227
  %229 = getelementptr inbounds i8, i8* %92, i64 4144
  %230 = ptrtoint i8* %229 to i64
  %231 = sub i64 %230, %208
  %232 = icmp sgt i64 %228, %231
  %233 = getelementptr inbounds i8, i8* %92, i64 8301
  %234 = zext i1 %232 to i8
  store i8 %234, i8* %233, align 1
  %235 = select i1 %232, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.17, i64 0, i64 0), i8* %192
  %236 = call fastcc i8* @append_string(i8* nonnull %209, i8* %235) #13
  br label %237
237:
  store volatile %struct.process* %93, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %238 = call i64 asm sideeffect "mrs $0, tpidr_el0", "=r"() #11
  %239 = icmp ne i64 %238, 0
  %240 = zext i1 %239 to i8
  store volatile i8 %240, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %241 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %242 = icmp eq i8 %241, 0
  br i1 %242, label %247, label %243
243:
  %244 = getelementptr inbounds i8, i8* %92, i64 40
  %245 = load i8, i8* %244, align 8
  %246 = icmp ne i8 %245, 0
  br label %247
247:
  %248 = phi i1 [ false, %237 ], [ %246, %243 ]
  %249 = zext i1 %248 to i8
  store volatile i8 %249, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2), align 1
  call fastcc void @visit_images(i32 %18, i1 (%struct.image_info*, i8*)* nonnull @share_process, i8* null) #12
  %250 = bitcast i8** %2 to i8*
  store volatile i8* bitcast (i32 (void ()*, void ()*, void ()*, i8*)* @__register_atfork to i8*), i8** %2, align 8
  %251 = load volatile i8*, i8** %2, align 8
  %252 = icmp eq i8* %251, null
  br i1 %252, label %255, label %253
253:
  %254 = call i32 @__register_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork, i8* @__dso_handle) #13
  br label %261
255:
  %256 = bitcast i8** %1 to i8*
  store volatile i8* bitcast (i32 (void ()*, void ()*, void ()*)* @pthread_atfork to i8*), i8** %1, align 8
  %257 = load volatile i8*, i8** %1, align 8
  %258 = icmp eq i8* %257, null
  br i1 %258, label %261, label %259
259:
  %260 = call i32 @pthread_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork) #13
  br label %261
261:
  ret void
}
define internal fastcc void @count_loaded_units(%struct.process* nocapture %0, i32 %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 0
  %4 = load %struct.session*, %struct.session** %3, align 8
  %5 = tail call fastcc i64 @lock_session(%struct.session* %4) #12
  %6 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 3
  %7 = load i32, i32* %6, align 4
  %8 = add i32 %7, %1
  store i32 %8, i32* %6, align 4
  %9 = icmp ne i32 %1, 1
  %10 = zext i1 %9 to i8
  %11 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 6
  %12 = load i8, i8* %11, align 2
  %13 = or i8 %12, %10
  store i8 %13, i8* %11, align 2
  %14 = load %struct.session*, %struct.session** %3, align 8
  %15 = getelementptr inbounds %struct.session, %struct.session* %14, i64 0, i32 1
  %16 = load volatile i32, i32* %15, align 4
  %17 = icmp eq i32 %16, 0
  br i1 %17, label %26, label %18
18:
  %19 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 7, i32 3
  %20 = load %struct.trace_header*, %struct.trace_header** %19, align 8
  %21 = icmp ne %struct.trace_header* %20, null
  %22 = icmp ult i32 %8, 2
  %23 = select i1 %21, i1 %22, i1 false
  br i1 %23, label %24, label %26
24:
  tail call fastcc void @update_header(%struct.process* nonnull %0) #12
  %25 = load %struct.session*, %struct.session** %3, align 8
  br label %26
26:
  %27 = phi %struct.session* [ %25, %24 ], [ %14, %18 ], [ %14, %2 ]
  tail call fastcc void @unlock_session(%struct.session* %27, i64 %5) #12
  ret void
}
define void @unload() local_unnamed_addr #3 {
  %1 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %2 = icmp eq %struct.process* %1, null
  br i1 %2, label %10, label %3
3:
  %4 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %5 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 5
  %6 = load i8, i8* %5, align 1
  %7 = icmp eq i8 %6, 0
  br i1 %7, label %8, label %10
8:
  %9 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  tail call fastcc void @count_loaded_units(%struct.process* %9, i32 -1) #12
  br label %10
10:
  ret void
}
define internal fastcc i32 @append_event(%struct.stream* %0, i1 %1, i32 %2) unnamed_addr #0 {
  %4 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %5 = getelementptr inbounds %struct.stream, %struct.stream* %0, i64 0, i32 0
  %6 = getelementptr inbounds %struct.stream, %struct.stream* %0, i64 0, i32 1
  %7 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 4
  %8 = getelementptr inbounds %struct.stream, %struct.stream* %0, i64 0, i32 2
  %9 = add i32 %2, 1
  %10 = and i32 %2, 32767
  %11 = or i32 %10, 32768
  %12 = lshr i32 %2, 15
  br label %13
13:
  %14 = load volatile i64, i64* %5, align 128
  %15 = lshr i64 %14, 32
  %16 = trunc i64 %15 to i32
  %17 = trunc i64 %14 to i32
  %18 = and i32 %17, 65535
  %19 = load volatile i32*, i32** %6, align 8
  %20 = icmp ugt i32 %16, %2
  %21 = select i1 %1, i1 true, i1 %20
  br i1 %21, label %22, label %99
22:
  %23 = icmp ult i32 %18, 6
  br i1 %23, label %24, label %27
24:
  %25 = tail call fastcc i1 @add_event_chunk(%struct.process* %4, %struct.stream* nonnull %0) #12
  br i1 %25, label %26, label %101
26:
  br label %13
27:
  %28 = load i8, i8* %7, align 8
  %29 = icmp eq i8 %28, 0
  br i1 %29, label %32, label %30
30:
  %31 = tail call i64 asm sideeffect "mrs $0, cntvct_el0", "=r"() #11
  br label %34
32:
  %33 = tail call fastcc i64 @read_monotonic_clock() #13
  br label %34
34:
  %35 = phi i64 [ %31, %30 ], [ %33, %32 ]
  %36 = load volatile i64, i64* %8, align 16
  %37 = sub i64 %35, %36
  %38 = icmp ugt i64 %37, 65535
  %39 = icmp eq i32 %9, %16
  %40 = select i1 %39, i32 1, i32 2
  %41 = select i1 %1, i32 %11, i32 %40
  %42 = icmp eq i32 %41, 2
  %43 = select i1 %42, i32 %2, i32 0
  %44 = select i1 %1, i32 %12, i32 %43
  %45 = select i1 %38, i64 3, i64 0
  %46 = icmp ugt i32 %44, 65535
  %47 = zext i1 %46 to i64
  %48 = add nuw nsw i64 %45, %47
  %49 = icmp ne i32 %44, 0
  %50 = zext i1 %49 to i64
  %51 = add nuw nsw i64 %48, %50
  %52 = xor i64 %51, -1
  %53 = add i32 %16, 1
  %54 = select i1 %1, i32 %53, i32 %2
  %55 = zext i32 %54 to i64
  %56 = shl nuw i64 %55, 32
  %57 = add i64 %14, %52
  %58 = and i64 %57, 4294967295
  %59 = or i64 %58, %56
  %60 = cmpxchg volatile i64* %5, i64 %14, i64 %59 monotonic monotonic, align 8
  %61 = extractvalue { i64, i1 } %60, 1
  br i1 %61, label %62, label %26
62:
  %63 = trunc i64 %15 to i32
  %64 = zext i32 %18 to i64
  %65 = sub nsw i64 0, %64
  %66 = getelementptr inbounds i32, i32* %19, i64 %65
  br i1 %38, label %67, label %81
67:
  %68 = lshr i64 %35, 48
  %69 = trunc i64 %68 to i32
  %70 = or i32 %69, 196608
  %71 = getelementptr inbounds i32, i32* %66, i64 1
  store volatile i32 %70, i32* %66, align 4
  %72 = lshr i64 %35, 32
  %73 = trunc i64 %72 to i32
  %74 = and i32 %73, 65535
  %75 = or i32 %74, 196608
  %76 = getelementptr inbounds i32, i32* %71, i64 1
  store volatile i32 %75, i32* %71, align 4
  %77 = trunc i64 %35 to i32
  %78 = lshr i32 %77, 16
  %79 = or i32 %78, 262144
  %80 = getelementptr inbounds i32, i32* %76, i64 1
  store volatile i32 %79, i32* %76, align 4
  br label %81
81:
  %82 = phi i32* [ %80, %67 ], [ %66, %62 ]
  br i1 %46, label %83, label %87
83:
  %84 = lshr i32 %44, 16
  %85 = or i32 %84, 196608
  %86 = getelementptr inbounds i32, i32* %82, i64 1
  store volatile i32 %85, i32* %82, align 4
  br label %87
87:
  %88 = phi i32* [ %86, %83 ], [ %82, %81 ]
  br i1 %49, label %89, label %93
89:
  %90 = and i32 %44, 65535
  %91 = or i32 %90, 196608
  %92 = getelementptr inbounds i32, i32* %88, i64 1
  store volatile i32 %91, i32* %88, align 4
  br label %93
93:
  %94 = phi i32* [ %92, %89 ], [ %88, %87 ]
  %95 = shl nuw i32 %41, 16
  %96 = trunc i64 %35 to i32
  %97 = and i32 %96, 65535
  %98 = or i32 %95, %97
  store volatile i32 %98, i32* %94, align 4
  store volatile i64 %35, i64* %8, align 16
  br label %101
99:
  %100 = trunc i64 %15 to i32
  br label %101
101:
  %102 = phi i32 [ %63, %93 ], [ %100, %99 ], [ -1, %24 ]
  ret i32 %102
}
define internal fastcc i64 @lock_session(%struct.session* nocapture %0) unnamed_addr #2 {
  %2 = tail call fastcc i64 @block_signals(i64 -1) #12
  %3 = getelementptr inbounds %struct.session, %struct.session* %0, i64 0, i32 0
  br label %4
4:
  %5 = atomicrmw xchg i32* %3, i32 1 acquire, align 4
  %6 = icmp eq i32 %5, 0
  br i1 %6, label %8, label %7
7:
  tail call fastcc void @sleep_briefly() #12
  br label %4
8:
  ret i64 %2
}
define internal fastcc %struct.chunk_header* @append_chunk(%struct.trace_file* %0, i32 %1, i32 %2, i32 %3, i8* %4, i64 %5) unnamed_addr #2 {
  %7 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 3
  %8 = load %struct.trace_header*, %struct.trace_header** %7, align 8
  %9 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %8, i64 0, i32 3
  %10 = load volatile i64, i64* %9, align 8
  %11 = add i64 %5, 79
  %12 = and i64 %11, -64
  %13 = tail call fastcc i8* @extend_file(%struct.trace_file* %0, i64 %10, i64 %12) #12
  %14 = bitcast i8* %13 to %struct.chunk_header*
  %15 = icmp eq i8* %13, null
  br i1 %15, label %33, label %16
16:
  %17 = icmp eq i8* %4, null
  br i1 %17, label %21, label %18
18:
  %19 = add i64 %10, 16
  %20 = tail call fastcc i1 @write_at(%struct.trace_file* nonnull %0, i64 %19, i8* nonnull %4, i64 %5) #12
  br i1 %20, label %21, label %33
21:
  %22 = bitcast i8* %13 to i32*
  store volatile i32 %1, i32* %22, align 4
  %23 = trunc i64 %12 to i32
  %24 = getelementptr inbounds i8, i8* %13, i64 4
  %25 = bitcast i8* %24 to i32*
  store volatile i32 %23, i32* %25, align 4
  %26 = getelementptr inbounds i8, i8* %13, i64 8
  %27 = bitcast i8* %26 to i32*
  store volatile i32 %2, i32* %27, align 4
  %28 = getelementptr inbounds i8, i8* %13, i64 12
  %29 = bitcast i8* %28 to i32*
  store volatile i32 %3, i32* %29, align 4
  %30 = add i64 %10, %12
  %31 = load %struct.trace_header*, %struct.trace_header** %7, align 8
  %32 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %31, i64 0, i32 3
  store volatile i64 %30, i64* %32, align 8
  br label %33
33:
  %34 = phi %struct.chunk_header* [ %14, %21 ], [ null, %18 ], [ null, %6 ]
  ret %struct.chunk_header* %34
}
define internal fastcc void @stop_session(%struct.process* %0) unnamed_addr #2 {
  %2 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 0
  %3 = load %struct.session*, %struct.session** %2, align 8
  %4 = getelementptr inbounds %struct.session, %struct.session* %3, i64 0, i32 5
  store volatile i8 1, i8* %4, align 4
  %5 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 7, i32 3
  %6 = load %struct.trace_header*, %struct.trace_header** %5, align 8
  %7 = icmp eq %struct.trace_header* %6, null
  br i1 %7, label %12, label %8
8:
  %9 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %6, i64 0, i32 2
  %10 = load volatile i32, i32* %9, align 4
  %11 = or i32 %10, 2
  store volatile i32 %11, i32* %9, align 4
  br label %12
12:
  %13 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 1
  tail call fastcc void @write_error_string(%struct.error_stream* nonnull %13, i8* getelementptr inbounds ([24 x i8], [24 x i8]* @.str, i64 0, i64 0)) #13
  %14 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 7, i32 0, i32 1, i64 0
  tail call fastcc void @write_error_string(%struct.error_stream* nonnull %13, i8* nonnull %14) #13
  tail call fastcc void @write_error_string(%struct.error_stream* nonnull %13, i8* getelementptr inbounds ([24 x i8], [24 x i8]* @.str.1, i64 0, i64 0)) #13
  ret void
}
define internal fastcc void @unlock_session(%struct.session* nocapture writeonly %0, i64 %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.session, %struct.session* %0, i64 0, i32 0
  store atomic i32 0, i32* %3 release, align 8
  tail call fastcc void @restore_signals(i64 %1) #12
  ret void
}
define internal fastcc i64 @block_signals(i64 %0) unnamed_addr #2 {
  %2 = alloca i64, align 8
  %3 = alloca i64, align 8
  store i64 %0, i64* %2, align 8
  %4 = bitcast i64* %3 to i8*
  store i64 0, i64* %3, align 8
  %5 = ptrtoint i64* %2 to i64
  %6 = ptrtoint i64* %3 to i64
  %7 = call fastcc i64 @invoke_kernel(i64 0, i64 %5, i64 %6, i64 8, i64 0, i64 0, i64 135) #12
  %8 = load i64, i64* %3, align 8
  ret i64 %8
}
define internal fastcc void @sleep_briefly() unnamed_addr #2 {
  %1 = tail call fastcc i64 @invoke_kernel(i64 ptrtoint ([2 x i64]* @sleep_briefly.duration to i64), i64 0, i64 0, i64 0, i64 0, i64 0, i64 101) #12
  ret void
}
define internal fastcc i64 @invoke_kernel(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6) unnamed_addr #2 {
  %8 = tail call i64 asm sideeffect "svc #0", "={x0},{x1},{x2},{x3},{x4},{x5},{x8},{x0},~{memory},~{cc}"(i64 %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6, i64 %0) #11
  ret i64 %8
}
define internal fastcc i8* @extend_file(%struct.trace_file* %0, i64 %1, i64 %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 2
  %5 = load i32, i32* %4, align 8
  %6 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 1
  %7 = tail call fastcc i1 @is_same_file(i32 %5, %struct.file_identity* nonnull %6) #13
  br i1 %7, label %14, label %8
8:
  %9 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 0, i32 1, i64 0
  %10 = tail call fastcc i32 @open_file(i8* nonnull %9, i32 2) #13
  %11 = tail call fastcc i1 @is_same_file(i32 %10, %struct.file_identity* nonnull %6) #13
  br i1 %11, label %12, label %13
12:
  tail call fastcc void @adopt_descriptor(%struct.trace_file* nonnull %0, i32 %10) #13
  br label %14
13:
  tail call fastcc void @close_file(i32 %10) #13
  br label %38
14:
  %15 = tail call fastcc i1 @write_at(%struct.trace_file* nonnull %0, i64 %1, i8* null, i64 %2) #12
  br i1 %15, label %16, label %38
16:
  %17 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 4
  %18 = load i8*, i8** %17, align 8
  %19 = icmp eq i8* %18, null
  br i1 %19, label %26, label %20
20:
  %21 = add i64 %1, 262144
  %22 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 5
  %23 = load i64, i64* %22, align 8
  %24 = add i64 %23, 16777216
  %25 = icmp ugt i64 %21, %24
  br i1 %25, label %26, label %32
26:
  %27 = and i64 %1, -65536
  %28 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 5
  store i64 %27, i64* %28, align 8
  %29 = load i32, i32* %4, align 8
  %30 = tail call fastcc i8* @map_memory(i64 16777216, i32 3, i32 1, i32 %29, i64 %27) #12
  store i8* %30, i8** %17, align 8
  %31 = icmp eq i8* %30, null
  br i1 %31, label %38, label %32
32:
  %33 = phi i8* [ %30, %26 ], [ %18, %20 ]
  %34 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 5
  %35 = load i64, i64* %34, align 8
  %36 = sub i64 %1, %35
  %37 = getelementptr inbounds i8, i8* %33, i64 %36
  br label %38
38:
  %39 = phi i8* [ null, %14 ], [ null, %13 ], [ %37, %32 ], [ null, %26 ]
  ret i8* %39
}
define internal fastcc i1 @write_at(%struct.trace_file* nocapture readonly %0, i64 %1, i8* %2, i64 %3) unnamed_addr #2 {
  %5 = icmp eq i8* %2, null
  %6 = xor i1 %5, true
  %7 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 2
  %8 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 6
  br label %9
9:
  %10 = phi i64 [ 0, %4 ], [ %29, %23 ]
  %11 = icmp ult i64 %10, %3
  br i1 %11, label %12, label %31
12:
  %13 = sub i64 %3, %10
  %14 = icmp ult i64 %13, 262144
  %15 = select i1 %6, i1 true, i1 %14
  %16 = select i1 %15, i64 %13, i64 262144
  %17 = load i32, i32* %7, align 8
  %18 = sext i32 %17 to i64
  br i1 %5, label %21, label %19
19:
  %20 = getelementptr inbounds i8, i8* %2, i64 %10
  br label %23
21:
  %22 = load i8*, i8** %8, align 8
  br label %23
23:
  %24 = phi i8* [ %20, %19 ], [ %22, %21 ]
  %25 = ptrtoint i8* %24 to i64
  %26 = add i64 %10, %1
  %27 = tail call fastcc i64 @invoke_kernel(i64 %18, i64 %25, i64 %16, i64 %26, i64 0, i64 0, i64 68) #12
  %28 = icmp slt i64 %27, 1
  %29 = add i64 %27, %10
  br i1 %28, label %30, label %9
30:
  tail call fastcc void @discard_write_signal() #12
  br label %31
31:
  %32 = xor i1 %11, true
  ret i1 %32
}
define internal fastcc i8* @map_memory(i64 %0, i32 %1, i32 %2, i32 %3, i64 %4) unnamed_addr #2 {
  %6 = zext i32 %1 to i64
  %7 = zext i32 %2 to i64
  %8 = sext i32 %3 to i64
  %9 = tail call fastcc i64 @invoke_kernel(i64 0, i64 %0, i64 %6, i64 %7, i64 %8, i64 %4, i64 222) #12
  %10 = icmp ugt i64 %9, -4096
  %11 = inttoptr i64 %9 to i8*
  %12 = select i1 %10, i8* null, i8* %11
  ret i8* %12
}
define internal fastcc i1 @is_same_file(i32 %0, %struct.file_identity* nocapture readonly %1) unnamed_addr #2 {
  %3 = alloca %struct.file_status, align 8
  %4 = bitcast %struct.file_status* %3 to i8*
  %5 = call fastcc i1 @get_file_status(i32 %0, %struct.file_status* nonnull %3) #12
  br i1 %5, label %6, label %18
6:
  %7 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i64 0, i32 0, i32 0, i64 0
  %8 = load i64, i64* %7, align 8
  %9 = getelementptr inbounds %struct.file_identity, %struct.file_identity* %1, i64 0, i32 0, i64 0
  %10 = load i64, i64* %9, align 8
  %11 = icmp eq i64 %8, %10
  br i1 %11, label %12, label %18
12:
  %13 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i64 0, i32 0, i32 0, i64 1
  %14 = load i64, i64* %13, align 8
  %15 = getelementptr inbounds %struct.file_identity, %struct.file_identity* %1, i64 0, i32 0, i64 1
  %16 = load i64, i64* %15, align 8
  %17 = icmp eq i64 %14, %16
  br label %18
18:
  %19 = phi i1 [ false, %6 ], [ false, %2 ], [ %17, %12 ]
  ret i1 %19
}
define internal fastcc i32 @open_file(i8* %0, i32 %1) unnamed_addr #2 {
  %3 = ptrtoint i8* %0 to i64
  %4 = or i32 %1, 524544
  %5 = sext i32 %4 to i64
  %6 = tail call fastcc i64 @invoke_kernel(i64 -100, i64 %3, i64 %5, i64 438, i64 0, i64 0, i64 56) #12
  %7 = trunc i64 %6 to i32
  ret i32 %7
}
define internal fastcc void @adopt_descriptor(%struct.trace_file* nocapture writeonly %0, i32 %1) unnamed_addr #2 {
  %3 = sext i32 %1 to i64
  br label %4
4:
  %5 = phi i32 [ -1, %2 ], [ %13, %10 ]
  %6 = phi i32 [ 512, %2 ], [ %14, %10 ]
  %7 = icmp ugt i32 %6, 2
  %8 = icmp slt i32 %5, 0
  %9 = select i1 %7, i1 %8, i1 false
  br i1 %9, label %10, label %15
10:
  %11 = zext i32 %6 to i64
  %12 = tail call fastcc i64 @invoke_kernel(i64 %3, i64 1030, i64 %11, i64 0, i64 0, i64 0, i64 25) #13
  %13 = trunc i64 %12 to i32
  %14 = lshr i32 %6, 1
  br label %4
15:
  %16 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 2
  store i32 %5, i32* %16, align 8
  tail call fastcc void @close_file(i32 %1) #12
  ret void
}
define internal fastcc void @close_file(i32 %0) unnamed_addr #2 {
  %2 = sext i32 %0 to i64
  %3 = tail call fastcc i64 @invoke_kernel(i64 %2, i64 0, i64 0, i64 0, i64 0, i64 0, i64 57) #12
  ret void
}
define internal fastcc i1 @get_file_status(i32 %0, %struct.file_status* %1) unnamed_addr #2 {
  %3 = sext i32 %0 to i64
  %4 = ptrtoint %struct.file_status* %1 to i64
  %5 = tail call fastcc i64 @invoke_kernel(i64 %3, i64 %4, i64 0, i64 0, i64 0, i64 0, i64 80) #12
  %6 = icmp eq i64 %5, 0
  ret i1 %6
}
define internal fastcc void @discard_write_signal() unnamed_addr #3 {
  %1 = tail call fastcc i64 @invoke_kernel(i64 ptrtoint (i64* @discard_write_signal.mask to i64), i64 0, i64 ptrtoint ([2 x i64]* @discard_write_signal.no_timeout to i64), i64 8, i64 0, i64 0, i64 137) #12
  ret void
}
define internal fastcc void @write_error_string(%struct.error_stream* nocapture readonly %0, i8* %1) unnamed_addr #2 {
  %3 = tail call fastcc i8* @skip_string(i8* %1) #12
  %4 = ptrtoint i8* %3 to i64
  %5 = ptrtoint i8* %1 to i64
  %6 = xor i64 %5, -1
  %7 = add i64 %4, %6
  tail call fastcc void @write_error(%struct.error_stream* %0, i8* %1, i64 %7) #12
  ret void
}
define internal fastcc void @write_error(%struct.error_stream* nocapture readonly %0, i8* %1, i64 %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 2
  %5 = load i8, i8* %4, align 4
  %6 = icmp eq i8 %5, 0
  br i1 %6, label %10, label %7
7:
  %8 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 0
  %9 = tail call fastcc i1 @is_same_file(i32 2, %struct.file_identity* %8) #13
  br i1 %9, label %10, label %11
10:
  tail call fastcc void @write_without_signals(i32 2, i8* %1, i64 %2) #12
  br label %26
11:
  %12 = tail call fastcc i1 @has_duplicate(%struct.error_stream* nonnull %0) #13
  br i1 %12, label %13, label %26
13:
  %14 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  %15 = load i32, i32* %14, align 8
  %16 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 3
  %17 = load i8, i8* %16, align 1
  %18 = icmp eq i8 %17, 0
  br i1 %18, label %21, label %19
19:
  %20 = tail call fastcc i32 @reopen_descriptor(i32 %15) #13
  br label %21
21:
  %22 = phi i32 [ %20, %19 ], [ %15, %13 ]
  tail call fastcc void @write_without_signals(i32 %22, i8* %1, i64 %2) #13
  %23 = load i8, i8* %16, align 1
  %24 = icmp eq i8 %23, 0
  br i1 %24, label %26, label %25
25:
  tail call fastcc void @close_file(i32 %22) #13
  br label %26
26:
  ret void
}
define internal fastcc nonnull i8* @skip_string(i8* readonly %0) unnamed_addr #4 {
  br label %2
2:
  %3 = phi i8* [ %0, %1 ], [ %4, %2 ]
  %4 = getelementptr inbounds i8, i8* %3, i64 1
  %5 = load i8, i8* %3, align 1
  %6 = icmp eq i8 %5, 0
  br i1 %6, label %7, label %2
7:
  ret i8* %4
}
define internal fastcc void @write_without_signals(i32 %0, i8* %1, i64 %2) unnamed_addr #2 {
  %4 = tail call fastcc i64 @block_signals(i64 16781312) #12
  %5 = tail call fastcc i1 @write_all(i32 %0, i8* %1, i64 %2) #12
  br i1 %5, label %7, label %6
6:
  tail call fastcc void @discard_write_signal() #12
  br label %7
7:
  tail call fastcc void @restore_signals(i64 %4) #12
  ret void
}
define internal fastcc i1 @write_all(i32 %0, i8* %1, i64 %2) unnamed_addr #2 {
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
  %12 = tail call fastcc i64 @invoke_kernel(i64 %4, i64 %9, i64 %7, i64 0, i64 0, i64 0, i64 64) #13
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
  tail call fastcc void @sleep_briefly() #13
  br label %18
20:
  ret i1 %8
}
define internal fastcc void @restore_signals(i64 %0) unnamed_addr #2 {
  %2 = alloca i64, align 8
  store i64 %0, i64* %2, align 8
  %3 = ptrtoint i64* %2 to i64
  %4 = call fastcc i64 @invoke_kernel(i64 2, i64 %3, i64 0, i64 8, i64 0, i64 0, i64 135) #12
  ret void
}
define internal fastcc i1 @has_duplicate(%struct.error_stream* nocapture readonly %0) unnamed_addr #2 {
  %2 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  %3 = load i32, i32* %2, align 8
  %4 = icmp sgt i32 %3, 0
  br i1 %4, label %5, label %8
5:
  %6 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 0
  %7 = tail call fastcc i1 @is_same_file(i32 %3, %struct.file_identity* %6) #12
  br label %8
8:
  %9 = phi i1 [ false, %1 ], [ %7, %5 ]
  ret i1 %9
}
define internal fastcc i32 @reopen_descriptor(i32 %0) unnamed_addr #2 {
  %2 = alloca [35 x i8], align 1
  %3 = getelementptr inbounds [35 x i8], [35 x i8]* %2, i64 0, i64 0
  %4 = call fastcc i8* @append_string(i8* nonnull %3, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.2, i64 0, i64 0)) #12
  %5 = sext i32 %0 to i64
  %6 = call fastcc i8* @append_decimal(i8* %4, i64 %5, i64 0) #12
  %7 = call fastcc i32 @open_file(i8* nonnull %3, i32 2049) #12
  ret i32 %7
}
define internal fastcc nonnull i8* @append_decimal(i8* %0, i64 %1, i64 %2) unnamed_addr #5 {
  %4 = icmp ugt i64 %1, 9
  br i1 %4, label %5, label %9
5:
  %6 = udiv i64 %1, 10
  %7 = add nsw i64 %2, -1
  %8 = tail call fastcc i8* @append_decimal(i8* %0, i64 %6, i64 %7) #12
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
define internal fastcc i8* @append_string(i8* writeonly %0, i8* nocapture readonly %1) unnamed_addr #6 {
  br label %3
3:
  %4 = phi i8* [ %0, %2 ], [ %10, %8 ]
  %5 = phi i8* [ %1, %2 ], [ %9, %8 ]
  %6 = load i8, i8* %5, align 1
  store i8 %6, i8* %4, align 1
  %7 = icmp eq i8 %6, 0
  br i1 %7, label %11, label %8
8:
  %9 = getelementptr inbounds i8, i8* %5, i64 1
  %10 = getelementptr inbounds i8, i8* %4, i64 1
  br label %3
11:
  ret i8* %4
}
define internal fastcc i1 @add_event_chunk(%struct.process* %0, %struct.stream* %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 0
  %4 = load %struct.session*, %struct.session** %3, align 8
  %5 = tail call fastcc i64 @lock_session(%struct.session* %4) #12
  %6 = getelementptr inbounds %struct.session, %struct.session* %4, i64 0, i32 5
  %7 = load volatile i8, i8* %6, align 4
  %8 = icmp eq i8 %7, 0
  br i1 %8, label %9, label %64
9:
  %10 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 3
  %11 = load volatile i32, i32* %10, align 8
  %12 = icmp eq i32 %11, 0
  br i1 %12, label %64, label %13
13:
  %14 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 7
  %15 = load %struct.chunk_header*, %struct.chunk_header** %14, align 16
  %16 = icmp eq %struct.chunk_header* %15, null
  br i1 %16, label %24, label %17
17:
  %18 = getelementptr inbounds %struct.chunk_header, %struct.chunk_header* %15, i64 0, i32 1
  %19 = load i32, i32* %18, align 4
  %20 = icmp ult i32 %19, 262144
  %21 = zext i1 %20 to i32
  %22 = shl i32 %19, %21
  %23 = zext i32 %22 to i64
  br label %24
24:
  %25 = phi i64 [ %23, %17 ], [ 512, %13 ]
  %26 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 7
  %27 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 4
  %28 = load i32, i32* %27, align 4
  %29 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 5
  %30 = load i32, i32* %29, align 32
  %31 = add nsw i64 %25, -16
  %32 = tail call fastcc %struct.chunk_header* @append_chunk(%struct.trace_file* nonnull %26, i32 2, i32 %28, i32 %30, i8* null, i64 %31) #12
  %33 = icmp eq %struct.chunk_header* %32, null
  br i1 %33, label %63, label %34
34:
  %35 = load %struct.chunk_header*, %struct.chunk_header** %14, align 16
  %36 = icmp eq %struct.chunk_header* %35, null
  br i1 %36, label %38, label %37
37:
  tail call fastcc void @advise_chunk(%struct.chunk_header* nonnull %35, i32 4) #12
  br label %38
38:
  tail call fastcc void @advise_chunk(%struct.chunk_header* nonnull %32, i32 23) #12
  tail call fastcc void @update_header(%struct.process* nonnull %0) #12
  %39 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 0
  %40 = load volatile i64, i64* %39, align 128
  %41 = load volatile i64, i64* %39, align 128
  %42 = and i64 %41, -4294967296
  %43 = add i64 %40, 65536
  %44 = and i64 %43, 4294901760
  %45 = lshr i64 %31, 2
  %46 = or i64 %44, %45
  %47 = or i64 %46, %42
  store volatile i64 %47, i64* %39, align 128
  %48 = bitcast %struct.chunk_header* %32 to i8*
  %49 = getelementptr inbounds i8, i8* %48, i64 %25
  %50 = bitcast i8* %49 to i32*
  %51 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 1
  store volatile i32* %50, i32** %51, align 8
  store %struct.chunk_header* %32, %struct.chunk_header** %14, align 16
  %52 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 4
  %53 = load i8, i8* %52, align 8
  %54 = icmp eq i8 %53, 0
  br i1 %54, label %57, label %55
55:
  %56 = tail call i64 asm sideeffect "mrs $0, cntvct_el0", "=r"() #11
  br label %59
57:
  %58 = tail call fastcc i64 @read_monotonic_clock() #13
  br label %59
59:
  %60 = phi i64 [ %56, %55 ], [ %58, %57 ]
  %61 = add i64 %60, -65536
  %62 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 2
  store volatile i64 %61, i64* %62, align 16
  br label %64
63:
  tail call fastcc void @stop_session(%struct.process* nonnull %0) #12
  br label %64
64:
  %65 = phi i1 [ false, %9 ], [ false, %63 ], [ true, %59 ], [ false, %2 ]
  tail call fastcc void @unlock_session(%struct.session* nonnull %4, i64 %5) #12
  ret i1 %65
}
define internal fastcc void @advise_chunk(%struct.chunk_header* %0, i32 %1) unnamed_addr #2 {
  %3 = ptrtoint %struct.chunk_header* %0 to i64
  %4 = add i64 %3, 65535
  %5 = and i64 %4, -65536
  %6 = getelementptr inbounds %struct.chunk_header, %struct.chunk_header* %0, i64 0, i32 1
  %7 = load i32, i32* %6, align 4
  %8 = zext i32 %7 to i64
  %9 = add i64 %8, %3
  %10 = and i64 %9, -65536
  %11 = icmp ugt i64 %10, %5
  br i1 %11, label %12, label %16
12:
  %13 = sub i64 %10, %5
  %14 = zext i32 %1 to i64
  %15 = tail call fastcc i64 @invoke_kernel(i64 %5, i64 %13, i64 %14, i64 0, i64 0, i64 0, i64 233) #12
  br label %16
16:
  ret void
}
define internal fastcc void @update_header(%struct.process* nocapture readonly %0) unnamed_addr #2 {
  %2 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 7, i32 3
  %3 = load %struct.trace_header*, %struct.trace_header** %2, align 8
  %4 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %3, i64 0, i32 4
  %5 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 4
  %6 = load i8, i8* %5, align 8
  %7 = icmp ne i8 %6, 0
  %8 = tail call fastcc i64 @measure_tick_length(%struct.clock_sample* nonnull %4, i1 %7) #12
  %9 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %3, i64 0, i32 5
  store volatile i64 %8, i64* %9, align 8
  %10 = load i8, i8* %5, align 8
  %11 = icmp eq i8 %10, 0
  br i1 %11, label %14, label %12
12:
  %13 = tail call i64 asm sideeffect "mrs $0, cntvct_el0", "=r"() #11
  br label %16
14:
  %15 = tail call fastcc i64 @read_monotonic_clock() #13
  br label %16
16:
  %17 = phi i64 [ %13, %12 ], [ %15, %14 ]
  %18 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %3, i64 0, i32 6
  store volatile i64 %17, i64* %18, align 8
  %19 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 6
  %20 = load i8, i8* %19, align 2
  %21 = icmp eq i8 %20, 0
  br i1 %21, label %27, label %22
22:
  %23 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 3
  %24 = load i32, i32* %23, align 4
  %25 = icmp eq i32 %24, 0
  %26 = zext i1 %25 to i32
  br label %27
27:
  %28 = phi i32 [ 0, %16 ], [ %26, %22 ]
  %29 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %3, i64 0, i32 2
  %30 = load volatile i32, i32* %29, align 4
  %31 = and i32 %30, 2
  %32 = or i32 %31, %28
  store volatile i32 %32, i32* %29, align 4
  ret void
}
define internal fastcc i64 @measure_tick_length(%struct.clock_sample* nocapture readonly %0, i1 %1) unnamed_addr #2 {
  %3 = alloca %struct.clock_sample, align 8
  br i1 %1, label %4, label %35
4:
  %5 = bitcast %struct.clock_sample* %3 to i8*
  %6 = getelementptr inbounds %struct.clock_sample, %struct.clock_sample* %3, i64 0, i32 0
  %7 = getelementptr inbounds %struct.clock_sample, %struct.clock_sample* %3, i64 0, i32 1
  %8 = getelementptr inbounds %struct.clock_sample, %struct.clock_sample* %0, i64 0, i32 1
  %9 = getelementptr inbounds %struct.clock_sample, %struct.clock_sample* %0, i64 0, i32 0
  br label %10
10:
  call fastcc void @sample_clock(%struct.clock_sample* nonnull %3, i1 true) #12
  %11 = load i64, i64* %7, align 8
  %12 = load i64, i64* %8, align 8
  %13 = sub i64 %11, %12
  %14 = icmp ult i64 %13, 100000
  br i1 %14, label %19, label %15
15:
  %16 = load i64, i64* %6, align 8
  %17 = load i64, i64* %9, align 8
  %18 = icmp eq i64 %16, %17
  br i1 %18, label %19, label %20
19:
  br label %10
20:
  %21 = sub i64 %16, %17
  br label %22
22:
  %23 = phi i64 [ %13, %20 ], [ %28, %26 ]
  %24 = phi i64 [ %21, %20 ], [ %27, %26 ]
  %25 = icmp ult i64 %23, 4294967296
  br i1 %25, label %29, label %26
26:
  %27 = lshr i64 %24, 1
  %28 = lshr i64 %23, 1
  br label %22
29:
  %30 = shl nuw i64 %23, 32
  %31 = icmp eq i64 %24, 0
  %32 = zext i1 %31 to i64
  %33 = or i64 %24, %32
  %34 = udiv i64 %30, %33
  br label %35
35:
  %36 = phi i64 [ %34, %29 ], [ 4294967296, %2 ]
  ret i64 %36
}
define internal fastcc void @sample_clock(%struct.clock_sample* nocapture writeonly %0, i1 %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.clock_sample, %struct.clock_sample* %0, i64 0, i32 0
  %4 = getelementptr inbounds %struct.clock_sample, %struct.clock_sample* %0, i64 0, i32 1
  br label %5
5:
  %6 = phi i32 [ 0, %2 ], [ %31, %29 ]
  %7 = phi i64 [ -1, %2 ], [ %30, %29 ]
  %8 = icmp eq i32 %6, 3
  br i1 %8, label %9, label %10
9:
  ret void
10:
  br i1 %1, label %11, label %13
11:
  %12 = tail call i64 asm sideeffect "mrs $0, cntvct_el0", "=r"() #11
  br label %15
13:
  %14 = tail call fastcc i64 @read_monotonic_clock() #13
  br label %15
15:
  %16 = phi i64 [ %12, %11 ], [ %14, %13 ]
  %17 = tail call fastcc i64 @read_monotonic_clock() #12
  br i1 %1, label %18, label %20
18:
  %19 = tail call i64 asm sideeffect "mrs $0, cntvct_el0", "=r"() #11
  br label %22
20:
  %21 = tail call fastcc i64 @read_monotonic_clock() #13
  br label %22
22:
  %23 = phi i64 [ %19, %18 ], [ %21, %20 ]
  %24 = sub i64 %23, %16
  %25 = icmp ugt i64 %24, %7
  br i1 %25, label %29, label %26
26:
  %27 = lshr i64 %24, 1
  %28 = add i64 %27, %16
  store i64 %28, i64* %3, align 8
  store i64 %17, i64* %4, align 8
  br label %29
29:
  %30 = phi i64 [ %24, %26 ], [ %7, %22 ]
  %31 = add nuw nsw i32 %6, 1
  br label %5
}
define internal fastcc i64 @read_monotonic_clock() unnamed_addr #2 {
  %1 = alloca [2 x i64], align 8
  %2 = bitcast [2 x i64]* %1 to i8*
  %3 = getelementptr inbounds [2 x i64], [2 x i64]* %1, i64 0, i64 0
  %4 = ptrtoint [2 x i64]* %1 to i64
  %5 = call fastcc i64 @invoke_kernel(i64 1, i64 %4, i64 0, i64 0, i64 0, i64 0, i64 113) #12
  %6 = load i64, i64* %3, align 8
  %7 = mul i64 %6, 1000000000
  %8 = getelementptr inbounds [2 x i64], [2 x i64]* %1, i64 0, i64 1
  %9 = load i64, i64* %8, align 8
  %10 = add i64 %7, %9
  ret i64 %10
}
define internal fastcc i32 @get_process_id() unnamed_addr #2 {
  %1 = tail call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 172) #12
  %2 = trunc i64 %1 to i32
  ret i32 %2
}
define internal fastcc i8* @allocate_wiped_on_fork(i64 %0) unnamed_addr #2 {
  %2 = tail call fastcc i8* @allocate(i64 %0) #12
  %3 = icmp eq i8* %2, null
  br i1 %3, label %7, label %4
4:
  %5 = ptrtoint i8* %2 to i64
  %6 = tail call fastcc i64 @invoke_kernel(i64 %5, i64 %0, i64 18, i64 0, i64 0, i64 0, i64 233) #12
  br label %7
7:
  ret i8* %2
}
define internal fastcc i8* @allocate(i64 %0) unnamed_addr #3 {
  %2 = tail call fastcc i8* @map_memory(i64 %0, i32 3, i32 34, i32 -1, i64 0) #12
  ret i8* %2
}
define internal fastcc i64 @get_process_start_time() unnamed_addr #2 {
  %1 = alloca [512 x i8], align 1
  %2 = getelementptr inbounds [512 x i8], [512 x i8]* %1, i64 0, i64 0
  call fastcc void @read_short_file(i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.6, i64 0, i64 0), i8* nonnull %2, i64 512) #12
  br label %3
3:
  %4 = phi i8* [ getelementptr inbounds ([1 x i8], [1 x i8]* @.str.7, i64 0, i64 0), %0 ], [ %18, %11 ]
  %5 = phi i32 [ 0, %0 ], [ %19, %11 ]
  %6 = phi i8* [ %2, %0 ], [ %16, %11 ]
  %7 = load i8, i8* %6, align 1
  switch i8 %7, label %11 [
    i8 0, label %8
    i8 41, label %10
  ]
8:
  %9 = call fastcc i64 @parse_decimal(i8* %4) #12
  ret i64 %9
10:
  br label %11
11:
  %12 = phi i32 [ 0, %10 ], [ %5, %3 ]
  %13 = icmp eq i8 %7, 32
  %14 = add nsw i32 %12, 1
  %15 = icmp eq i32 %14, 20
  %16 = getelementptr inbounds i8, i8* %6, i64 1
  %17 = select i1 %13, i1 %15, i1 false
  %18 = select i1 %17, i8* %16, i8* %4
  %19 = select i1 %13, i32 %14, i32 %12
  br label %3
}
define internal fastcc i8* @strip_prefix(i8* readonly %0, i8* nocapture readonly %1) unnamed_addr #4 {
  br label %3
3:
  %4 = phi i8* [ %0, %2 ], [ %12, %11 ]
  %5 = phi i8* [ %1, %2 ], [ %13, %11 ]
  %6 = load i8, i8* %5, align 1
  %7 = icmp eq i8 %6, 0
  br i1 %7, label %14, label %8
8:
  %9 = load i8, i8* %4, align 1
  %10 = icmp eq i8 %9, %6
  br i1 %10, label %11, label %14
11:
  %12 = getelementptr inbounds i8, i8* %4, i64 1
  %13 = getelementptr inbounds i8, i8* %5, i64 1
  br label %3
14:
  %15 = phi i8* [ null, %8 ], [ %4, %3 ]
  ret i8* %15
}
define internal fastcc nonnull i8* @append_process_id(i8* %0, i32 %1) unnamed_addr #2 {
  %3 = tail call fastcc i32 @get_process_id() #12
  %4 = zext i32 %3 to i64
  %5 = tail call fastcc i8* @append_decimal(i8* %0, i64 %4, i64 0) #12
  %6 = icmp ugt i32 %1, 1
  br i1 %6, label %7, label %11
7:
  %8 = tail call fastcc i8* @append_string(i8* nonnull %5, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.5, i64 0, i64 0)) #12
  %9 = zext i32 %1 to i64
  %10 = tail call fastcc i8* @append_decimal(i8* %8, i64 %9, i64 0) #12
  br label %11
11:
  %12 = phi i8* [ %10, %7 ], [ %5, %2 ]
  ret i8* %12
}
define internal fastcc void @read_short_file(i8* %0, i8* %1, i64 %2) unnamed_addr #2 {
  %4 = tail call fastcc i32 @open_file(i8* %0, i32 0) #12
  %5 = sext i32 %4 to i64
  %6 = ptrtoint i8* %1 to i64
  %7 = add i64 %2, -1
  %8 = tail call fastcc i64 @invoke_kernel(i64 %5, i64 %6, i64 %7, i64 0, i64 0, i64 0, i64 63) #12
  %9 = icmp sgt i64 %8, 0
  %10 = select i1 %9, i64 %8, i64 0
  %11 = getelementptr inbounds i8, i8* %1, i64 %10
  store i8 0, i8* %11, align 1
  tail call fastcc void @close_file(i32 %4) #12
  ret void
}
define internal fastcc i64 @parse_decimal(i8* nocapture readonly %0) unnamed_addr #4 {
  br label %2
2:
  %3 = phi i8* [ %0, %1 ], [ %14, %8 ]
  %4 = phi i64 [ 0, %1 ], [ %13, %8 ]
  %5 = load i8, i8* %3, align 1
  %6 = add i8 %5, -48
  %7 = icmp ult i8 %6, 10
  br i1 %7, label %8, label %15
8:
  %9 = zext i8 %5 to i64
  %10 = mul i64 %4, 10
  %11 = add nuw nsw i64 %9, 4294967248
  %12 = and i64 %11, 4294967295
  %13 = add i64 %12, %10
  %14 = getelementptr inbounds i8, i8* %3, i64 1
  br label %2
15:
  ret i64 %4
}
define internal fastcc void @visit_images(i32 %0, i1 (%struct.image_info*, i8*)* %1, i8* %2) unnamed_addr #2 {
  %4 = alloca i8*, align 8
  %5 = alloca %struct.image_iteration, align 8
  %6 = bitcast %struct.image_iteration* %5 to i8*
  %7 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %5, i64 0, i32 0
  store i1 (%struct.image_info*, i8*)* %1, i1 (%struct.image_info*, i8*)** %7, align 8
  %8 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %5, i64 0, i32 1
  store i8* %2, i8** %8, align 8
  %9 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %5, i64 0, i32 2
  store i32 %0, i32* %9, align 8
  %10 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %5, i64 0, i32 3
  store i8 0, i8* %10, align 4
  %11 = bitcast i8** %4 to i8*
  store volatile i8* bitcast (i32 (i32 (%struct.loaded_image*, i64, i8*)*, i8*)* @dl_iterate_phdr to i8*), i8** %4, align 8
  %12 = load volatile i8*, i8** %4, align 8
  %13 = icmp eq i8* %12, null
  br i1 %13, label %16, label %14
14:
  %15 = call i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)* nonnull @visit_loaded_image, i8* nonnull %6) #13
  br label %16
16:
  ret void
}
define internal i1 @share_process(%struct.image_info* nocapture readonly %0, i8* nocapture readnone %1) #7 {
  %3 = bitcast %struct.image_info* %0 to %struct.image**
  %4 = load %struct.image*, %struct.image** %3, align 8
  %5 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %6 = getelementptr inbounds %struct.image, %struct.image* %4, i64 0, i32 0
  store volatile %struct.process* %5, %struct.process** %6, align 8
  %7 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %8 = getelementptr inbounds %struct.image, %struct.image* %4, i64 0, i32 1
  store volatile i8 %7, i8* %8, align 8
  %9 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2), align 1
  %10 = getelementptr inbounds %struct.image, %struct.image* %4, i64 0, i32 2
  store volatile i8 %9, i8* %10, align 1
  ret i1 false
}
define internal void @handle_fork() #3 {
  %1 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %2 = getelementptr inbounds %struct.process, %struct.process* %1, i64 0, i32 0
  %3 = load %struct.session*, %struct.session** %2, align 8
  %4 = icmp eq %struct.session* %3, null
  br i1 %4, label %35, label %5
5:
  %6 = getelementptr inbounds %struct.session, %struct.session* %3, i64 0, i32 0
  %7 = load i32, i32* %6, align 8
  %8 = icmp eq i32 %7, 0
  br i1 %8, label %9, label %13
9:
  %10 = getelementptr inbounds %struct.session, %struct.session* %3, i64 0, i32 1
  %11 = load volatile i32, i32* %10, align 4
  %12 = icmp eq i32 %11, 0
  br i1 %12, label %35, label %13
13:
  %14 = getelementptr inbounds %struct.session, %struct.session* %3, i64 0, i32 2
  %15 = load i32, i32* %14, align 8
  %16 = tail call fastcc i32 @get_process_id() #12
  %17 = icmp eq i32 %15, %16
  br i1 %17, label %35, label %18
18:
  %19 = phi i64 [ %30, %29 ], [ 0, %13 ]
  %20 = icmp eq i64 %19, 1024
  br i1 %20, label %21, label %23
21:
  %22 = bitcast %struct.session* %3 to i8*
  tail call fastcc void @clear_bytes(i8* nonnull %22, i64 8232) #12
  br label %35
23:
  %24 = getelementptr inbounds %struct.session, %struct.session* %3, i64 0, i32 8, i64 %19
  %25 = load %struct.stream*, %struct.stream** %24, align 8
  br label %26
26:
  %27 = phi %struct.stream* [ %25, %23 ], [ %33, %31 ]
  %28 = icmp eq %struct.stream* %27, null
  br i1 %28, label %29, label %31
29:
  %30 = add nuw nsw i64 %19, 1
  br label %18
31:
  %32 = getelementptr inbounds %struct.stream, %struct.stream* %27, i64 0, i32 8
  %33 = load %struct.stream*, %struct.stream** %32, align 8
  %34 = bitcast %struct.stream* %27 to i8*
  tail call fastcc void @clear_bytes(i8* nonnull %34, i64 128) #12
  br label %26
35:
  ret void
}
define internal i1 @check_process(%struct.image_info* nocapture readonly %0, i8* nocapture %1) #8 {
  %3 = getelementptr inbounds i8, i8* %1, i64 16
  %4 = load i8, i8* %3, align 8
  %5 = icmp eq i8 %4, 0
  br i1 %5, label %6, label %11
6:
  %7 = getelementptr inbounds %struct.image_info, %struct.image_info* %0, i64 0, i32 1
  %8 = load i8*, i8** %7, align 8
  %9 = getelementptr inbounds i8, i8* %1, i64 8
  %10 = bitcast i8* %9 to i8**
  store i8* %8, i8** %10, align 8
  br label %11
11:
  store i8 1, i8* %3, align 8
  %12 = bitcast %struct.image_info* %0 to i8***
  %13 = load i8**, i8*** %12, align 8
  %14 = load i8*, i8** %13, align 8
  %15 = bitcast i8* %1 to i8**
  store i8* %14, i8** %15, align 8
  %16 = icmp ne i8* %14, null
  ret i1 %16
}
declare extern_weak i64 @getauxval(i64) #9
declare extern_weak i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)*, i8*) #9
define internal i32 @visit_loaded_image(%struct.loaded_image* nocapture readonly %0, i64 %1, i8* nocapture %2) #3 {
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
  %85 = call i1 %81(%struct.image_info* nonnull %4, i8* %84) #13
  %86 = zext i1 %85 to i32
  br label %87
87:
  %88 = phi i32 [ 0, %76 ], [ %86, %79 ]
  ret i32 %88
}
declare extern_weak i32 @__register_atfork(void ()*, void ()*, void ()*, i8*) #9
declare extern_weak i32 @pthread_atfork(void ()*, void ()*, void ()*) #9
define internal fastcc void @clear_bytes(i8* %0, i64 %1) unnamed_addr #7 {
  br label %3
3:
  %4 = phi i64 [ %1, %2 ], [ %9, %8 ]
  %5 = phi i8* [ %0, %2 ], [ %10, %8 ]
  %6 = icmp eq i64 %4, 0
  br i1 %6, label %7, label %8
7:
  ret void
8:
  %9 = add i64 %4, -1
  %10 = getelementptr inbounds i8, i8* %5, i64 1
  store volatile i8 0, i8* %5, align 1
  br label %3
}
attributes #0 = { hot nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }
attributes #7 = { nounwind }
attributes #8 = { nounwind }
attributes #9 = { nounwind }
attributes #10 = { hot nounwind }
attributes #11 = { nounwind }
attributes #12 = { nounwind }
attributes #13 = { nounwind }
!8 = !{!"branch_weights", i32 1, i32 2000}
!9 = !{!"branch_weights", i32 2000, i32 1}
!11 = !{!"branch_weights", i32 4001, i32 4000000}
