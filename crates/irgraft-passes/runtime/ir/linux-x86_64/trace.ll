; Generated from trace.c by `cargo xtask runtime`.
source_filename = "trace.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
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
@probes = internal global [4 x i8*] [i8* getelementptr ([0 x i8], [0 x i8]* @__libc_start_main, i32 0, i64 1), i8* getelementptr ([0 x i8], [0 x i8]* @__libc_init, i32 0, i64 1), i8* getelementptr (i8, i8* bitcast (i8*** @__environ to i8*), i64 1), i8* getelementptr ([0 x i8], [0 x i8]* @__ehdr_start, i32 0, i64 1)], align 16
@__libc_start_main = extern_weak global [0 x i8], align 1
@__libc_init = extern_weak global [0 x i8], align 1
@__environ = extern_weak global i8**, align 8
@__ehdr_start = extern_weak hidden global [0 x i8], align 1
@sleep_briefly.duration = internal constant [2 x i64] [i64 0, i64 50000], align 16
@discard_write_signal.mask = internal constant i64 16781312, align 8
@discard_write_signal.no_timeout = internal constant [2 x i64] zeroinitializer, align 16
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
@.str.14 = private unnamed_addr constant [67 x i8] c"/sys/devices/system/clocksource/clocksource0/available_clocksource\00", align 1
@.str.15 = private unnamed_addr constant [5 x i8] c"tsc \00", align 1
@.str.16 = private unnamed_addr constant [19 x i8] c"/proc/self/environ\00", align 1
@.str.17 = private unnamed_addr constant [6 x i8] c"/dev/\00", align 1
@.str.18 = private unnamed_addr constant [10 x i8] c"/dev/shm/\00", align 1
@.str.19 = private unnamed_addr constant [4 x i8] c"...\00", align 1
@__dso_handle = extern_weak hidden global i8, align 1
define i64 @enter(%struct.unit* %0, i64 %1) local_unnamed_addr #0 {
  %3 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2), align 1
  %4 = icmp eq i8 %3, 0
  br i1 %4, label %8, label %5, !prof !3
5:
  %6 = load volatile %struct.stream*, %struct.stream** @cached_stream, align 8
  %7 = icmp eq %struct.stream* %6, null
  br i1 %7, label %8, label %10, !prof !3
8:
  %9 = tail call fastcc i64 @enter_slowly(%struct.unit* %0, i64 %1) #11
  br label %59
10:
  %11 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0
  %12 = load atomic volatile i32, i32* %11 acquire, align 8
  %13 = getelementptr inbounds %struct.stream, %struct.stream* %6, i64 0, i32 3
  %14 = load volatile i32, i32* %13, align 8
  %15 = icmp eq i32 %12, %14
  br i1 %15, label %18, label %16, !prof !4
16:
  %17 = tail call fastcc i64 @enter_slowly(%struct.unit* nonnull %0, i64 %1) #11
  br label %59
18:
  %19 = getelementptr inbounds %struct.stream, %struct.stream* %6, i64 0, i32 0
  %20 = load volatile i64, i64* %19, align 128
  %21 = tail call { i64, i64 } asm sideeffect "rdtsc", "={ax},={dx},~{dirflag},~{fpsr},~{flags}"() #12
  %22 = extractvalue { i64, i64 } %21, 0
  %23 = extractvalue { i64, i64 } %21, 1
  %24 = shl i64 %23, 32
  %25 = or i64 %24, %22
  %26 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 1
  %27 = load volatile i32, i32* %26, align 4
  %28 = trunc i64 %1 to i32
  %29 = add i32 %27, %28
  %30 = icmp ugt i32 %29, 32767
  %31 = trunc i64 %20 to i16
  %32 = icmp eq i16 %31, 0
  %33 = select i1 %30, i1 true, i1 %32
  br i1 %33, label %47, label %34, !prof !6
34:
  %35 = getelementptr inbounds %struct.stream, %struct.stream* %6, i64 0, i32 2
  %36 = load volatile i64, i64* %35, align 16
  %37 = sub i64 %25, %36
  %38 = icmp ugt i64 %37, 65535
  br i1 %38, label %47, label %39, !prof !3
39:
  %40 = getelementptr inbounds %struct.stream, %struct.stream* %6, i64 0, i32 1
  %41 = load volatile i32*, i32** %40, align 8
  %42 = add i64 %20, 4294967295
  %43 = tail call { i8, i64 } asm sideeffect "cmpxchg$(q $3, $1$| $1, $3$)", "={@ccz},=*m,={ax},r,*m,2,~{dirflag},~{fpsr},~{flags}"(i64* nonnull elementtype(i64) %19, i64 %42, i64* nonnull elementtype(i64) %19, i64 %20) #12
  %44 = extractvalue { i8, i64 } %43, 0
  %45 = and i8 %44, 1
  %46 = icmp eq i8 %45, 0
  br i1 %46, label %47, label %49, !prof !3
47:
  %48 = tail call fastcc i64 @enter_slowly(%struct.unit* nonnull %0, i64 %1) #11
  br label %59
49:
  %50 = and i64 %20, 65535
  %51 = sub nsw i64 0, %50
  %52 = getelementptr inbounds i32, i32* %41, i64 %51
  %53 = shl nuw nsw i32 %29, 16
  %54 = trunc i64 %22 to i32
  %55 = and i32 %54, 65535
  %56 = or i32 %53, %55
  %57 = or i32 %56, -2147483648
  store volatile i32 %57, i32* %52, align 4
  store volatile i64 %25, i64* %35, align 16
  %58 = lshr i64 %20, 32
  br label %59
59:
  %60 = phi i64 [ %9, %8 ], [ %17, %16 ], [ %48, %47 ], [ %58, %49 ]
  ret i64 %60
}
define internal fastcc i64 @enter_slowly(%struct.unit* %0, i64 %1) unnamed_addr #0 {
  %3 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %4 = icmp eq %struct.process* %3, null
  br i1 %4, label %5, label %44, !prof !3
5:
  %6 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 0), align 16
  %7 = icmp eq i8* %6, inttoptr (i64 1 to i8*)
  br i1 %7, label %8, label %11
8:
  %9 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 1), align 8
  %10 = icmp eq i8* %9, inttoptr (i64 1 to i8*)
  br i1 %10, label %43, label %11
11:
  %12 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 2), align 16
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
  tail call fastcc void @attach_image() #13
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
  %51 = tail call fastcc %struct.stream* @find_stream(i1 zeroext true) #13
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
  %63 = tail call fastcc i64 @lock_session(%struct.session* %62) #14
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
  %83 = tail call fastcc %struct.chunk_header* @append_chunk(%struct.trace_file* nonnull %73, i32 1, i32 %75, i32 %77, i8* %79, i64 %82) #14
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
  tail call fastcc void @stop_session(%struct.process* nonnull %60) #14
  br label %93
93:
  tail call fastcc void @unlock_session(%struct.session* nonnull %62, i64 %63) #14
  %94 = getelementptr inbounds %struct.session, %struct.session* %62, i64 0, i32 5
  %95 = load volatile i8, i8* %94, align 4
  %96 = icmp eq i8 %95, 0
  br i1 %96, label %97, label %104
97:
  %98 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 1
  %99 = load volatile i32, i32* %98, align 4
  %100 = trunc i64 %1 to i32
  %101 = add i32 %99, %100
  %102 = tail call fastcc i32 @append_event(%struct.stream* nonnull %51, i1 zeroext true, i32 %101) #11
  %103 = zext i32 %102 to i64
  br label %104
104:
  %105 = phi i64 [ 4294967295, %47 ], [ 4294967295, %50 ], [ %103, %97 ], [ 4294967295, %93 ]
  ret i64 %105
}
define void @leave(i64 %0) local_unnamed_addr #0 {
  %2 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2), align 1
  %3 = icmp eq i8 %2, 0
  br i1 %3, label %7, label %4, !prof !3
4:
  %5 = load volatile %struct.stream*, %struct.stream** @cached_stream, align 8
  %6 = icmp eq %struct.stream* %5, null
  br i1 %6, label %7, label %8, !prof !3
7:
  tail call fastcc void @leave_slowly(i64 %0) #13
  br label %43
8:
  %9 = getelementptr inbounds %struct.stream, %struct.stream* %5, i64 0, i32 0
  %10 = load volatile i64, i64* %9, align 128
  %11 = lshr i64 %10, 32
  %12 = add i64 %0, 1
  %13 = icmp eq i64 %11, %12
  br i1 %13, label %14, label %42, !prof !4
14:
  %15 = tail call { i64, i64 } asm sideeffect "rdtsc", "={ax},={dx},~{dirflag},~{fpsr},~{flags}"() #12
  %16 = extractvalue { i64, i64 } %15, 0
  %17 = extractvalue { i64, i64 } %15, 1
  %18 = shl i64 %17, 32
  %19 = or i64 %18, %16
  %20 = trunc i64 %10 to i16
  %21 = icmp eq i16 %20, 0
  br i1 %21, label %42, label %22, !prof !3
22:
  %23 = getelementptr inbounds %struct.stream, %struct.stream* %5, i64 0, i32 2
  %24 = load volatile i64, i64* %23, align 16
  %25 = sub i64 %19, %24
  %26 = icmp ugt i64 %25, 65535
  br i1 %26, label %42, label %27, !prof !3
27:
  %28 = getelementptr inbounds %struct.stream, %struct.stream* %5, i64 0, i32 1
  %29 = load volatile i32*, i32** %28, align 8
  %30 = add i64 %10, -4294967297
  %31 = tail call { i8, i64 } asm sideeffect "cmpxchg$(q $3, $1$| $1, $3$)", "={@ccz},=*m,={ax},r,*m,2,~{dirflag},~{fpsr},~{flags}"(i64* nonnull elementtype(i64) %9, i64 %30, i64* nonnull elementtype(i64) %9, i64 %10) #12
  %32 = extractvalue { i8, i64 } %31, 0
  %33 = and i8 %32, 1
  %34 = icmp eq i8 %33, 0
  br i1 %34, label %42, label %35, !prof !3
35:
  %36 = and i64 %10, 65535
  %37 = sub nsw i64 0, %36
  %38 = getelementptr inbounds i32, i32* %29, i64 %37
  %39 = trunc i64 %16 to i32
  %40 = and i32 %39, 65535
  %41 = or i32 %40, 65536
  store volatile i32 %41, i32* %38, align 4
  store volatile i64 %19, i64* %23, align 16
  br label %43
42:
  tail call fastcc void @leave_slowly(i64 %0) #13
  br label %43
43:
  ret void
}
define internal fastcc void @leave_slowly(i64 %0) unnamed_addr #2 {
  %2 = tail call fastcc %struct.stream* @find_stream(i1 zeroext false) #13
  %3 = icmp eq %struct.stream* %2, null
  br i1 %3, label %7, label %4
4:
  %5 = trunc i64 %0 to i32
  %6 = tail call fastcc i32 @append_event(%struct.stream* nonnull %2, i1 zeroext false, i32 %5) #11
  br label %7
7:
  ret void
}
define i64 @save_depth() local_unnamed_addr #3 {
  %1 = tail call fastcc %struct.stream* @find_stream(i1 zeroext false) #13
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
define internal fastcc %struct.stream* @find_stream(i1 zeroext %0) unnamed_addr #2 {
  %2 = alloca %struct.trace_header, align 8
  %3 = alloca %struct.file_status, align 8
  %4 = load volatile %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %5 = icmp eq %struct.process* %4, null
  br i1 %5, label %275, label %6
6:
  %7 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 5
  %8 = load i8, i8* %7, align 1
  %9 = icmp eq i8 %8, 0
  br i1 %9, label %10, label %275
10:
  %11 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 0
  %12 = load %struct.session*, %struct.session** %11, align 8
  %13 = getelementptr inbounds %struct.session, %struct.session* %12, i64 0, i32 5
  %14 = load volatile i8, i8* %13, align 4
  %15 = icmp eq i8 %14, 0
  br i1 %15, label %16, label %275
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
  br label %275
29:
  %30 = tail call fastcc i64 @block_signals(i64 -1) #13
  %31 = tail call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 186) #13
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
  %52 = tail call fastcc i64 @get_thread_pointer() #13
  %53 = icmp eq i64 %51, %52
  %54 = select i1 %53, %struct.stream* %40, %struct.stream* null
  br label %55
55:
  %56 = phi %struct.stream* [ %54, %49 ], [ null, %39 ]
  %57 = icmp ne %struct.stream* %56, null
  %58 = xor i1 %0, true
  %59 = select i1 %57, i1 true, i1 %58
  br i1 %59, label %269, label %60
60:
  %61 = load %struct.session*, %struct.session** %11, align 8
  %62 = tail call fastcc i64 @lock_session(%struct.session* %61) #14
  %63 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 1
  %64 = load volatile i32, i32* %63, align 4
  %65 = icmp eq i32 %64, 0
  br i1 %65, label %66, label %228
66:
  %67 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 2
  %68 = load i32, i32* %67, align 8
  %69 = add i32 %68, 1
  store i32 %69, i32* %67, align 8
  store volatile i32 %69, i32* %63, align 4
  %70 = tail call fastcc i32 @get_process_id() #14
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
  %83 = tail call fastcc zeroext i1 @is_same_file(i32 %81, %struct.file_identity* nonnull %82) #14
  br i1 %83, label %84, label %86
84:
  %85 = load i32, i32* %80, align 8
  tail call fastcc void @close_file(i32 %85) #14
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
  %92 = tail call fastcc i8* @allocate(i64 262144) #14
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
  %107 = phi i32 [ 0, %93 ], [ %192, %190 ]
  %108 = phi i32 [ -17, %93 ], [ %191, %190 ]
  %109 = icmp eq i32 %108, -17
  %110 = icmp ult i32 %107, 10000
  %111 = select i1 %109, i1 %110, i1 false
  br i1 %111, label %112, label %193
112:
  %113 = phi i8 [ %137, %136 ], [ 0, %106 ]
  %114 = phi i8* [ %138, %136 ], [ %95, %106 ]
  %115 = phi i64 [ %142, %136 ], [ 0, %106 ]
  %116 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 0, i32 0, i64 %115
  %117 = load i8, i8* %116, align 1
  %118 = icmp eq i8 %117, 0
  br i1 %118, label %122, label %119
119:
  %120 = load i8, i8* %96, align 1
  %121 = icmp eq i8 %120, 0
  br i1 %121, label %125, label %122
122:
  store i8 0, i8* %114, align 1
  %123 = and i8 %113, 1
  %124 = icmp eq i8 %123, 0
  br i1 %124, label %143, label %158
125:
  %126 = load i64, i64* %97, align 8
  %127 = icmp ult i64 %115, %126
  br i1 %127, label %134, label %128
128:
  %129 = call fastcc i8* @strip_prefix(i8* nonnull %116, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.3, i64 0, i64 0)) #14
  %130 = icmp eq i8* %129, null
  br i1 %130, label %134, label %131
131:
  %132 = call fastcc i8* @append_process_id(i8* nonnull %114, i32 %107) #14
  %133 = add i64 %115, 1
  br label %136
134:
  %135 = getelementptr inbounds i8, i8* %114, i64 1
  store i8 %117, i8* %114, align 1
  br label %136
136:
  %137 = phi i8 [ 1, %131 ], [ %113, %134 ]
  %138 = phi i8* [ %132, %131 ], [ %135, %134 ]
  %139 = phi i64 [ %133, %131 ], [ %115, %134 ]
  %140 = icmp uge i8* %138, %98
  %141 = zext i1 %140 to i8
  store i8 %141, i8* %96, align 1
  %142 = add i64 %139, 1
  br label %112
143:
  %144 = load i8, i8* %99, align 4
  %145 = icmp eq i8 %144, 0
  br i1 %145, label %146, label %158
146:
  %147 = load i8, i8* %96, align 1
  %148 = icmp eq i8 %147, 0
  br i1 %148, label %149, label %190
149:
  %150 = icmp eq i32 %107, 0
  br i1 %150, label %151, label %155
151:
  %152 = call fastcc i32 @get_process_id() #14
  %153 = load i32, i32* %100, align 8
  %154 = icmp eq i32 %152, %153
  br i1 %154, label %158, label %155
155:
  %156 = call fastcc i8* @append_string(i8* nonnull %114, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.4, i64 0, i64 0)) #14
  %157 = call fastcc i8* @append_process_id(i8* %156, i32 %107) #14
  br label %158
158:
  %159 = phi i32 [ 2114, %151 ], [ 2242, %122 ], [ 2114, %143 ], [ 2242, %155 ]
  %160 = load i8, i8* %96, align 1
  %161 = icmp eq i8 %160, 0
  br i1 %161, label %162, label %190
162:
  %163 = call fastcc i32 @open_file(i8* nonnull %95, i32 %159) #14
  %164 = icmp slt i32 %163, 0
  br i1 %164, label %190, label %165
165:
  %166 = zext i32 %163 to i64
  %167 = call fastcc i64 @invoke_kernel(i64 %166, i64 6, i64 0, i64 0, i64 0, i64 0, i64 73) #14
  %168 = icmp eq i64 %167, -11
  br i1 %168, label %186, label %169
169:
  %170 = call fastcc i64 @invoke_kernel(i64 %166, i64 %102, i64 88, i64 0, i64 0, i64 0, i64 0) #14
  %171 = icmp eq i64 %170, 88
  %172 = load i64, i64* %103, align 8
  %173 = icmp eq i64 %172, 4990904633913725513
  %174 = select i1 %171, i1 %173, i1 false
  br i1 %174, label %175, label %183
175:
  %176 = load i32, i32* %104, align 8
  %177 = call fastcc i32 @get_process_id() #14
  %178 = icmp eq i32 %176, %177
  br i1 %178, label %179, label %183
179:
  %180 = load i64, i64* %105, align 8
  %181 = call fastcc i64 @get_process_start_time() #14
  %182 = icmp eq i64 %180, %181
  br i1 %182, label %186, label %183
183:
  %184 = call fastcc i64 @invoke_kernel(i64 %166, i64 0, i64 0, i64 0, i64 0, i64 0, i64 77) #14
  %185 = icmp eq i64 %184, 0
  br i1 %185, label %188, label %186
186:
  %187 = phi i32 [ -1, %183 ], [ -17, %179 ], [ -17, %165 ]
  call fastcc void @close_file(i32 %163) #14
  br label %188
188:
  %189 = phi i32 [ %187, %186 ], [ %163, %183 ]
  br label %190
190:
  %191 = phi i32 [ -1, %158 ], [ %189, %188 ], [ %163, %162 ], [ -1, %146 ]
  %192 = add nuw nsw i32 %107, 1
  br label %106
193:
  %194 = call fastcc zeroext i1 @get_file_status(i32 %108, %struct.file_status* nonnull %3) #14
  br i1 %194, label %196, label %195
195:
  br label %227
196:
  %197 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i64 0, i32 0, i32 0, i64 0
  %198 = load i64, i64* %197, align 8
  %199 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 1, i32 0, i64 0
  store i64 %198, i64* %199, align 8
  %200 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i64 0, i32 0, i32 0, i64 1
  %201 = load i64, i64* %200, align 8
  %202 = getelementptr inbounds %struct.process, %struct.process* %4, i64 0, i32 7, i32 1, i32 0, i64 1
  store i64 %201, i64* %202, align 8
  call fastcc void @adopt_descriptor(%struct.trace_file* nonnull %72, i32 %108) #14
  %203 = call fastcc i8* @extend_file(%struct.trace_file* nonnull %72, i64 0, i64 128) #14
  %204 = icmp eq i8* %203, null
  br i1 %204, label %226, label %205
205:
  %206 = getelementptr inbounds i8, i8* %203, i64 8
  %207 = bitcast i8* %206 to i32*
  store i32 1, i32* %207, align 8
  %208 = getelementptr inbounds i8, i8* %203, i64 16
  %209 = bitcast i8* %208 to i64*
  store i64 128, i64* %209, align 8
  %210 = call fastcc i32 @get_process_id() #14
  %211 = getelementptr inbounds i8, i8* %203, i64 64
  %212 = bitcast i8* %211 to i32*
  store i32 %210, i32* %212, align 8
  %213 = call fastcc i64 @get_process_start_time() #14
  %214 = getelementptr inbounds i8, i8* %203, i64 56
  %215 = bitcast i8* %214 to i64*
  store i64 %213, i64* %215, align 8
  %216 = getelementptr inbounds i8, i8* %203, i64 72
  %217 = ptrtoint i8* %216 to i64
  %218 = call fastcc i64 @invoke_kernel(i64 16, i64 %217, i64 0, i64 0, i64 0, i64 0, i64 157) #14
  %219 = getelementptr inbounds i8, i8* %203, i64 24
  %220 = bitcast i8* %219 to %struct.clock_sample*
  call fastcc void @sample_clock(%struct.clock_sample* nonnull %220, i1 zeroext %75) #14
  %221 = call fastcc i64 @measure_tick_length(%struct.clock_sample* nonnull %220, i1 zeroext %75) #14
  %222 = getelementptr inbounds i8, i8* %203, i64 40
  %223 = bitcast i8* %222 to i64*
  store i64 %221, i64* %223, align 8
  %224 = bitcast %struct.trace_header** %76 to i8**
  store i8* %203, i8** %224, align 8
  %225 = bitcast i8* %203 to i64*
  store volatile i64 4990904633913725513, i64* %225, align 8
  br label %228
226:
  br label %227
227:
  call fastcc void @stop_session(%struct.process* nonnull %4) #14
  br label %228
228:
  %229 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 5
  %230 = load volatile i8, i8* %229, align 4
  %231 = icmp eq i8 %230, 0
  br i1 %231, label %232, label %248
232:
  %233 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 6
  %234 = load %struct.stream*, %struct.stream** %233, align 8
  %235 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 7
  %236 = load %struct.stream*, %struct.stream** %235, align 8
  %237 = icmp eq %struct.stream* %234, %236
  br i1 %237, label %238, label %248
238:
  %239 = call fastcc i8* @allocate_wiped_on_fork(i64 65536) #14
  %240 = bitcast %struct.stream** %233 to i8**
  store i8* %239, i8** %240, align 8
  %241 = icmp eq i8* %239, null
  %242 = bitcast i8* %239 to %struct.stream*
  br i1 %241, label %243, label %245
243:
  call fastcc void @stop_session(%struct.process* nonnull %4) #14
  %244 = load %struct.stream*, %struct.stream** %233, align 8
  br label %245
245:
  %246 = phi %struct.stream* [ %244, %243 ], [ %242, %238 ]
  %247 = getelementptr inbounds %struct.stream, %struct.stream* %246, i64 512
  store %struct.stream* %247, %struct.stream** %235, align 8
  br label %248
248:
  %249 = load volatile i8, i8* %229, align 4
  %250 = icmp eq i8 %249, 0
  br i1 %250, label %251, label %267
251:
  %252 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 6
  %253 = load %struct.stream*, %struct.stream** %252, align 8
  %254 = getelementptr inbounds %struct.stream, %struct.stream* %253, i64 1
  store %struct.stream* %254, %struct.stream** %252, align 8
  %255 = load volatile i32, i32* %63, align 4
  %256 = getelementptr inbounds %struct.stream, %struct.stream* %253, i64 0, i32 3
  store volatile i32 %255, i32* %256, align 8
  %257 = getelementptr inbounds %struct.session, %struct.session* %61, i64 0, i32 4
  %258 = load i32, i32* %257, align 8
  %259 = add i32 %258, 1
  store i32 %259, i32* %257, align 8
  %260 = getelementptr inbounds %struct.stream, %struct.stream* %253, i64 0, i32 4
  store i32 %258, i32* %260, align 4
  %261 = getelementptr inbounds %struct.stream, %struct.stream* %253, i64 0, i32 5
  store i32 %32, i32* %261, align 32
  %262 = call fastcc i64 @get_thread_pointer() #14
  %263 = getelementptr inbounds %struct.stream, %struct.stream* %253, i64 0, i32 6
  store i64 %262, i64* %263, align 8
  %264 = load %struct.stream*, %struct.stream** %35, align 8
  %265 = getelementptr inbounds %struct.stream, %struct.stream* %253, i64 0, i32 8
  store %struct.stream* %264, %struct.stream** %265, align 8
  %266 = ptrtoint %struct.stream* %253 to i64
  store atomic i64 %266, i64* %36 release, align 8
  br label %267
267:
  %268 = phi %struct.stream* [ null, %248 ], [ %253, %251 ]
  call fastcc void @unlock_session(%struct.session* nonnull %61, i64 %62) #14
  br label %269
269:
  %270 = phi %struct.stream* [ %56, %55 ], [ %268, %267 ]
  %271 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %272 = icmp eq i8 %271, 0
  br i1 %272, label %274, label %273
273:
  store volatile %struct.stream* %270, %struct.stream** @cached_stream, align 8
  br label %274
274:
  call fastcc void @restore_signals(i64 %30) #13
  br label %275
275:
  %276 = phi %struct.stream* [ %28, %27 ], [ %270, %274 ], [ null, %10 ], [ null, %6 ], [ null, %1 ]
  ret %struct.stream* %276
}
define void @restore_depth(i64 %0) local_unnamed_addr #3 {
  %2 = tail call fastcc %struct.stream* @find_stream(i1 zeroext false) #13
  %3 = icmp eq %struct.stream* %2, null
  br i1 %3, label %11, label %4
4:
  %5 = getelementptr inbounds %struct.stream, %struct.stream* %2, i64 0, i32 3
  %6 = load volatile i32, i32* %5, align 8
  %7 = trunc i64 %0 to i32
  %8 = icmp eq i32 %6, %7
  %9 = lshr i64 %0, 32
  %10 = select i1 %8, i64 %9, i64 0
  tail call void @leave(i64 %10) #11
  br label %11
11:
  ret void
}
define void @leave_innermost() local_unnamed_addr #3 {
  %1 = tail call i64 @save_depth() #13
  %2 = icmp ult i64 %1, 4294967296
  br i1 %2, label %6, label %3
3:
  %4 = lshr i64 %1, 32
  %5 = add nsw i64 %4, -1
  tail call void @leave(i64 %5) #11
  br label %6
6:
  ret void
}
define void @load(%struct.unit* %0) local_unnamed_addr #3 {
  tail call fastcc void @attach_image() #13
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
  tail call fastcc void @count_loaded_units(%struct.process* %10, i32 1) #13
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
  %24 = tail call i64 @enter(%struct.unit* nonnull %0, i64 %13) #11
  tail call void @leave(i64 %24) #11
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
define internal fastcc void @attach_image() unnamed_addr #4 {
  %1 = alloca i8*, align 8
  %2 = alloca i8*, align 8
  %3 = alloca i8*, align 8
  %4 = alloca i8*, align 8
  %5 = alloca i8*, align 8
  %6 = alloca [128 x i8], align 16
  %7 = alloca %struct.file_status, align 8
  %8 = alloca [64 x i8], align 16
  %9 = alloca [1024 x i8], align 16
  %10 = alloca [160 x i8], align 16
  %11 = alloca %struct.process_search, align 8
  %12 = load i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 3), align 2
  %13 = icmp eq i8 %12, 0
  br i1 %13, label %14, label %287
14:
  store i8 1, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 3), align 2
  %15 = bitcast %struct.process_search* %11 to i8*
  %16 = getelementptr inbounds %struct.process_search, %struct.process_search* %11, i64 0, i32 0
  store i8* null, i8** %16, align 8
  %17 = getelementptr inbounds %struct.process_search, %struct.process_search* %11, i64 0, i32 1
  store i8* null, i8** %17, align 8
  %18 = getelementptr inbounds %struct.process_search, %struct.process_search* %11, i64 0, i32 2
  store i8 0, i8* %18, align 8
  %19 = load i32, i32* @note_type, align 4
  call fastcc void @visit_images(i32 %19, i1 (%struct.image_info*, i8*)* nonnull @check_process, i8* nonnull %15) #14
  %20 = load i8*, i8** %16, align 8
  %21 = icmp eq i8* %20, null
  br i1 %21, label %22, label %87
22:
  %23 = load i8*, i8** %17, align 8
  %24 = icmp eq i8* %23, null
  br i1 %24, label %89, label %25
25:
  %26 = getelementptr inbounds [1024 x i8], [1024 x i8]* %9, i64 0, i64 0
  %27 = getelementptr inbounds [160 x i8], [160 x i8]* %10, i64 0, i64 0
  %28 = call fastcc i32 @open_file(i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.9, i64 0, i64 0), i32 0) #14
  %29 = sext i32 %28 to i64
  %30 = ptrtoint [1024 x i8]* %9 to i64
  br label %31
31:
  %32 = phi i8* [ null, %25 ], [ %41, %40 ]
  %33 = phi i64 [ 0, %25 ], [ %42, %40 ]
  %34 = icmp eq i8* %32, null
  br i1 %34, label %35, label %86
35:
  %36 = call fastcc i64 @invoke_kernel(i64 %29, i64 %30, i64 1024, i64 0, i64 0, i64 0, i64 0) #14
  %37 = icmp sgt i64 %36, 0
  br i1 %37, label %38, label %73
38:
  %39 = getelementptr inbounds [1024 x i8], [1024 x i8]* %9, i64 0, i64 %36
  br label %40
40:
  %41 = phi i8* [ %70, %69 ], [ null, %38 ]
  %42 = phi i64 [ %71, %69 ], [ %33, %38 ]
  %43 = phi i8* [ %72, %69 ], [ %26, %38 ]
  %44 = icmp ne i8* %43, %39
  %45 = icmp eq i8* %41, null
  %46 = select i1 %44, i1 %45, i1 false
  br i1 %46, label %47, label %31
47:
  %48 = load i8, i8* %43, align 1
  %49 = icmp eq i8 %48, 10
  br i1 %49, label %59, label %50
50:
  %51 = icmp eq i64 %42, 0
  br i1 %51, label %52, label %54
52:
  %53 = icmp eq i8 %48, 47
  br i1 %53, label %56, label %69
54:
  %55 = icmp ult i64 %42, 159
  br i1 %55, label %56, label %69
56:
  %57 = add nuw nsw i64 %42, 1
  %58 = getelementptr inbounds [160 x i8], [160 x i8]* %10, i64 0, i64 %42
  store i8 %48, i8* %58, align 1
  br label %69
59:
  %60 = getelementptr inbounds [160 x i8], [160 x i8]* %10, i64 0, i64 %42
  store i8 0, i8* %60, align 1
  %61 = call fastcc i8* @strip_prefix(i8* nonnull %27, i8* getelementptr inbounds ([8 x i8], [8 x i8]* @.str.10, i64 0, i64 0)) #14
  %62 = icmp eq i8* %61, null
  br i1 %62, label %69, label %63
63:
  %64 = call fastcc i8* @strip_prefix(i8* nonnull %61, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.8, i64 0, i64 0)) #14
  %65 = icmp eq i8* %64, null
  br i1 %65, label %69, label %66
66:
  %67 = call fastcc i64 @parse_decimal(i8* nonnull %64) #14
  %68 = inttoptr i64 %67 to i8*
  br label %69
69:
  %70 = phi i8* [ null, %56 ], [ null, %54 ], [ null, %52 ], [ %68, %66 ], [ null, %63 ], [ null, %59 ]
  %71 = phi i64 [ %57, %56 ], [ %42, %54 ], [ 0, %52 ], [ 0, %66 ], [ 0, %63 ], [ 0, %59 ]
  %72 = getelementptr inbounds i8, i8* %43, i64 1
  br label %40
73:
  call fastcc void @close_file(i32 %28) #14
  %74 = call fastcc i8* @allocate(i64 8360) #14
  %75 = icmp eq i8* %74, null
  br i1 %75, label %76, label %77
76:
  br label %287
77:
  %78 = getelementptr inbounds [64 x i8], [64 x i8]* %8, i64 0, i64 0
  %79 = call fastcc i8* @append_string(i8* nonnull %78, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.8, i64 0, i64 0)) #14
  %80 = ptrtoint i8* %74 to i64
  %81 = call fastcc i8* @append_decimal(i8* %79, i64 %80, i64 0) #14
  %82 = ptrtoint [64 x i8]* %8 to i64
  %83 = call fastcc i64 @invoke_kernel(i64 %82, i64 1, i64 0, i64 0, i64 0, i64 0, i64 319) #14
  %84 = trunc i64 %83 to i32
  %85 = call fastcc i8* @map_memory(i64 1, i32 0, i32 2, i32 %84, i64 0) #14
  call fastcc void @close_file(i32 %84) #14
  br label %87
86:
  call fastcc void @close_file(i32 %28) #14
  br label %87
87:
  %88 = phi i8* [ %32, %86 ], [ %74, %77 ], [ %20, %14 ]
  br label %92
89:
  %90 = call fastcc i8* @allocate(i64 8360) #14
  %91 = icmp eq i8* %90, null
  br i1 %91, label %287, label %92
92:
  %93 = phi i8* [ %88, %87 ], [ %90, %89 ]
  %94 = bitcast i8* %93 to %struct.process*
  %95 = bitcast i8* %93 to %struct.session**
  %96 = load %struct.session*, %struct.session** %95, align 8
  %97 = icmp eq %struct.session* %96, null
  br i1 %97, label %98, label %265
98:
  %99 = getelementptr inbounds i8, i8* %93, i64 8
  %100 = bitcast i8* %99 to %struct.error_stream*
  %101 = bitcast %struct.file_status* %7 to i8*
  %102 = getelementptr inbounds i8, i8* %93, i64 28
  %103 = load i8, i8* %102, align 4
  %104 = icmp eq i8 %103, 0
  br i1 %104, label %105, label %115
105:
  %106 = call fastcc zeroext i1 @get_file_status(i32 2, %struct.file_status* nonnull %7) #14
  br i1 %106, label %107, label %115
107:
  %108 = getelementptr inbounds %struct.file_status, %struct.file_status* %7, i64 0, i32 0, i32 0, i64 0
  %109 = load i64, i64* %108, align 8
  %110 = bitcast i8* %99 to i64*
  store i64 %109, i64* %110, align 8
  %111 = getelementptr inbounds %struct.file_status, %struct.file_status* %7, i64 0, i32 0, i32 0, i64 1
  %112 = load i64, i64* %111, align 8
  %113 = getelementptr inbounds i8, i8* %93, i64 16
  %114 = bitcast i8* %113 to i64*
  store i64 %112, i64* %114, align 8
  br label %115
115:
  store i8 1, i8* %102, align 4
  %116 = getelementptr inbounds [128 x i8], [128 x i8]* %6, i64 0, i64 0
  call fastcc void @read_short_file(i8* getelementptr inbounds ([67 x i8], [67 x i8]* @.str.14, i64 0, i64 0), i8* nonnull %116, i64 128) #14
  br label %117
117:
  %118 = phi i8* [ %116, %115 ], [ %131, %130 ]
  %119 = load i8, i8* %118, align 1
  %120 = icmp eq i8 %119, 0
  br i1 %120, label %132, label %121
121:
  %122 = icmp eq i8* %118, %116
  br i1 %122, label %127, label %123
123:
  %124 = getelementptr inbounds i8, i8* %118, i64 -1
  %125 = load i8, i8* %124, align 1
  %126 = icmp eq i8 %125, 32
  br i1 %126, label %127, label %130
127:
  %128 = call fastcc i8* @strip_prefix(i8* nonnull %118, i8* getelementptr inbounds ([5 x i8], [5 x i8]* @.str.15, i64 0, i64 0)) #14
  %129 = icmp eq i8* %128, null
  br i1 %129, label %130, label %141
130:
  %131 = getelementptr inbounds i8, i8* %118, i64 1
  br label %117
132:
  %133 = load i8, i8* %116, align 16
  %134 = icmp eq i8 %133, 0
  br i1 %134, label %135, label %141
135:
  %136 = call { i32, i32 } asm "cpuid", "={ax},={dx},0,~{rbx},~{rcx},~{dirflag},~{fpsr},~{flags}"(i32 -2147483641) #15
  %137 = extractvalue { i32, i32 } %136, 1
  %138 = lshr i32 %137, 8
  %139 = trunc i32 %138 to i8
  %140 = and i8 %139, 1
  br label %141
141:
  %142 = phi i8 [ %140, %135 ], [ 0, %132 ], [ 1, %127 ]
  %143 = getelementptr inbounds i8, i8* %93, i64 40
  store i8 %142, i8* %143, align 8
  %144 = call fastcc i8* @allocate_wiped_on_fork(i64 8232) #14
  %145 = bitcast i8* %93 to i8**
  store i8* %144, i8** %145, align 8
  %146 = icmp eq i8* %144, null
  br i1 %146, label %164, label %147
147:
  %148 = bitcast i8** %5 to i8*
  store volatile i8* bitcast (i64 (i64)* @getauxval to i8*), i8** %5, align 8
  %149 = load volatile i8*, i8** %5, align 8
  %150 = icmp eq i8* %149, null
  br i1 %150, label %156, label %151
151:
  %152 = call i64 @getauxval(i64 23) #14
  %153 = icmp ne i64 %152, 0
  %154 = getelementptr inbounds i8, i8* %93, i64 41
  %155 = zext i1 %153 to i8
  store i8 %155, i8* %154, align 1
  br i1 %153, label %171, label %172
156:
  %157 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 102) #14
  %158 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 107) #14
  %159 = icmp eq i64 %157, %158
  br i1 %159, label %160, label %164
160:
  %161 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 104) #14
  %162 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 108) #14
  %163 = icmp eq i64 %161, %162
  br i1 %163, label %166, label %164
164:
  %165 = getelementptr inbounds i8, i8* %93, i64 41
  store i8 1, i8* %165, align 1
  br label %171
166:
  %167 = call fastcc i64 @invoke_kernel(i64 3, i64 0, i64 0, i64 0, i64 0, i64 0, i64 157) #14
  %168 = icmp ne i64 %167, 1
  %169 = getelementptr inbounds i8, i8* %93, i64 41
  %170 = zext i1 %168 to i8
  store i8 %170, i8* %169, align 1
  br i1 %168, label %171, label %172
171:
  call fastcc void @write_error_string(%struct.error_stream* nonnull %100, i8* getelementptr inbounds ([60 x i8], [60 x i8]* @.str.11, i64 0, i64 0)) #14
  br label %265
172:
  %173 = bitcast i8** %4 to i8*
  store volatile i8* bitcast (i8*** @__environ to i8*), i8** %4, align 8
  %174 = load volatile i8*, i8** %4, align 8
  %175 = icmp eq i8* %174, null
  br i1 %175, label %178, label %176
176:
  %177 = load i8**, i8*** @__environ, align 8
  br label %178
178:
  %179 = phi i8** [ null, %172 ], [ %177, %176 ]
  br label %180
180:
  %181 = phi i8** [ %189, %186 ], [ %179, %178 ]
  %182 = icmp eq i8** %181, null
  br i1 %182, label %190, label %183
183:
  %184 = load i8*, i8** %181, align 8
  %185 = icmp eq i8* %184, null
  br i1 %185, label %190, label %186
186:
  %187 = call fastcc i8* @strip_prefix(i8* nonnull %184, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.12, i64 0, i64 0)) #14
  %188 = icmp eq i8* %187, null
  %189 = getelementptr inbounds i8*, i8** %181, i64 1
  br i1 %188, label %180, label %214
190:
  %191 = bitcast i8** %3 to i8*
  store volatile i8* bitcast (i8*** @__environ to i8*), i8** %3, align 8
  %192 = load volatile i8*, i8** %3, align 8
  %193 = icmp eq i8* %192, null
  br i1 %193, label %197, label %194
194:
  %195 = load i8**, i8*** @__environ, align 8
  %196 = icmp eq i8** %195, null
  br i1 %196, label %197, label %201
197:
  %198 = call fastcc i8* @allocate(i64 4194305) #14
  %199 = icmp eq i8* %198, null
  br i1 %199, label %201, label %200
200:
  call fastcc void @read_short_file(i8* getelementptr inbounds ([19 x i8], [19 x i8]* @.str.16, i64 0, i64 0), i8* nonnull %198, i64 4194304) #14
  br label %201
201:
  %202 = phi i8* [ null, %194 ], [ null, %197 ], [ %198, %200 ]
  br label %203
203:
  %204 = phi i8* [ %213, %212 ], [ %202, %201 ]
  %205 = icmp eq i8* %204, null
  br i1 %205, label %219, label %206
206:
  %207 = load i8, i8* %204, align 1
  %208 = icmp eq i8 %207, 0
  br i1 %208, label %219, label %209
209:
  %210 = call fastcc i8* @strip_prefix(i8* nonnull %204, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.12, i64 0, i64 0)) #14
  %211 = icmp eq i8* %210, null
  br i1 %211, label %212, label %214
212:
  %213 = call fastcc i8* @skip_string(i8* nonnull %204) #14
  br label %203
214:
  %215 = phi i8* [ %210, %209 ], [ %187, %186 ]
  %216 = load i8, i8* %215, align 1
  %217 = icmp eq i8 %216, 0
  %218 = select i1 %217, i8* getelementptr inbounds ([17 x i8], [17 x i8]* @.str.13, i64 0, i64 0), i8* %215
  br label %219
219:
  %220 = phi i8* [ %218, %214 ], [ getelementptr inbounds ([17 x i8], [17 x i8]* @.str.13, i64 0, i64 0), %203 ], [ getelementptr inbounds ([17 x i8], [17 x i8]* @.str.13, i64 0, i64 0), %206 ]
  %221 = getelementptr inbounds i8, i8* %93, i64 48
  %222 = load i8, i8* %220, align 1
  %223 = icmp eq i8 %222, 47
  %224 = ptrtoint i8* %221 to i64
  br i1 %223, label %235, label %225
225:
  %226 = call fastcc i64 @invoke_kernel(i64 %224, i64 4094, i64 0, i64 0, i64 0, i64 0, i64 79) #14
  %227 = icmp sgt i64 %226, 0
  br i1 %227, label %228, label %235
228:
  %229 = load i8, i8* %221, align 1
  %230 = icmp eq i8 %229, 47
  br i1 %230, label %231, label %235
231:
  %232 = call fastcc i8* @skip_string(i8* nonnull %221) #14
  %233 = getelementptr inbounds i8, i8* %232, i64 -1
  store i8 47, i8* %233, align 1
  %234 = ptrtoint i8* %232 to i64
  br label %235
235:
  %236 = phi i64 [ %234, %231 ], [ %224, %228 ], [ %224, %225 ], [ %224, %219 ]
  %237 = phi i8* [ %232, %231 ], [ %221, %228 ], [ %221, %225 ], [ %221, %219 ]
  %238 = sub i64 %236, %224
  %239 = getelementptr inbounds i8, i8* %93, i64 8288
  %240 = bitcast i8* %239 to i64*
  store i64 %238, i64* %240, align 8
  %241 = call fastcc i32 @get_process_id() #14
  %242 = getelementptr inbounds i8, i8* %93, i64 8296
  %243 = bitcast i8* %242 to i32*
  store i32 %241, i32* %243, align 8
  %244 = call fastcc i8* @strip_prefix(i8* nonnull %220, i8* getelementptr inbounds ([6 x i8], [6 x i8]* @.str.17, i64 0, i64 0)) #14
  %245 = icmp eq i8* %244, null
  br i1 %245, label %250, label %246
246:
  %247 = call fastcc i8* @strip_prefix(i8* nonnull %220, i8* getelementptr inbounds ([10 x i8], [10 x i8]* @.str.18, i64 0, i64 0)) #14
  %248 = icmp eq i8* %247, null
  %249 = zext i1 %248 to i8
  br label %250
250:
  %251 = phi i8 [ 0, %235 ], [ %249, %246 ]
  %252 = getelementptr inbounds i8, i8* %93, i64 8300
  store i8 %251, i8* %252, align 4
  %253 = call fastcc i8* @skip_string(i8* nonnull %220) #14
  %254 = ptrtoint i8* %253 to i64
  %255 = ptrtoint i8* %220 to i64
  %256 = sub i64 %254, %255
  %257 = getelementptr inbounds i8, i8* %93, i64 4144
  %258 = ptrtoint i8* %257 to i64
  %259 = sub i64 %258, %236
  %260 = icmp sgt i64 %256, %259
  %261 = getelementptr inbounds i8, i8* %93, i64 8301
  %262 = zext i1 %260 to i8
  store i8 %262, i8* %261, align 1
  %263 = select i1 %260, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.19, i64 0, i64 0), i8* %220
  %264 = call fastcc i8* @append_string(i8* nonnull %237, i8* %263) #14
  br label %265
265:
  store volatile %struct.process* %94, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %266 = call fastcc i64 @get_thread_pointer() #14
  %267 = icmp ne i64 %266, 0
  %268 = zext i1 %267 to i8
  store volatile i8 %268, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %269 = load volatile i8, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %270 = icmp eq i8 %269, 0
  br i1 %270, label %274, label %271
271:
  %272 = getelementptr inbounds i8, i8* %93, i64 40
  %273 = load i8, i8* %272, align 8
  br label %274
274:
  %275 = phi i8 [ 0, %265 ], [ %273, %271 ]
  store volatile i8 %275, i8* getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2), align 1
  call fastcc void @visit_images(i32 %19, i1 (%struct.image_info*, i8*)* nonnull @share_process, i8* null) #13
  %276 = bitcast i8** %2 to i8*
  store volatile i8* bitcast (i32 (void ()*, void ()*, void ()*, i8*)* @__register_atfork to i8*), i8** %2, align 8
  %277 = load volatile i8*, i8** %2, align 8
  %278 = icmp eq i8* %277, null
  br i1 %278, label %281, label %279
279:
  %280 = call i32 @__register_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork, i8* @__dso_handle) #14
  br label %287
281:
  %282 = bitcast i8** %1 to i8*
  store volatile i8* bitcast (i32 (void ()*, void ()*, void ()*)* @pthread_atfork to i8*), i8** %1, align 8
  %283 = load volatile i8*, i8** %1, align 8
  %284 = icmp eq i8* %283, null
  br i1 %284, label %287, label %285
285:
  %286 = call i32 @pthread_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork) #14
  br label %287
287:
  ret void
}
define internal fastcc void @count_loaded_units(%struct.process* nocapture %0, i32 %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 0
  %4 = load %struct.session*, %struct.session** %3, align 8
  %5 = tail call fastcc i64 @lock_session(%struct.session* %4) #13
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
  tail call fastcc void @update_header(%struct.process* nonnull %0) #13
  %25 = load %struct.session*, %struct.session** %3, align 8
  br label %26
26:
  %27 = phi %struct.session* [ %25, %24 ], [ %14, %18 ], [ %14, %2 ]
  tail call fastcc void @unlock_session(%struct.session* %27, i64 %5) #13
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
  tail call fastcc void @count_loaded_units(%struct.process* %9, i32 -1) #13
  br label %10
10:
  ret void
}
define internal fastcc i32 @append_event(%struct.stream* %0, i1 zeroext %1, i32 %2) unnamed_addr #0 {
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
  br i1 %21, label %22, label %105
22:
  %23 = icmp ult i32 %18, 6
  br i1 %23, label %24, label %27
24:
  %25 = tail call fastcc zeroext i1 @add_event_chunk(%struct.process* %4, %struct.stream* nonnull %0) #13
  br i1 %25, label %26, label %107
26:
  br label %13
27:
  %28 = load i8, i8* %7, align 8
  %29 = icmp eq i8 %28, 0
  br i1 %29, label %36, label %30
30:
  %31 = tail call { i64, i64 } asm sideeffect "rdtsc", "={ax},={dx},~{dirflag},~{fpsr},~{flags}"() #12
  %32 = extractvalue { i64, i64 } %31, 0
  %33 = extractvalue { i64, i64 } %31, 1
  %34 = shl i64 %33, 32
  %35 = or i64 %34, %32
  br label %38
36:
  %37 = tail call fastcc i64 @read_monotonic_clock() #14
  br label %38
38:
  %39 = phi i64 [ %35, %30 ], [ %37, %36 ]
  %40 = load volatile i64, i64* %8, align 16
  %41 = sub i64 %39, %40
  %42 = icmp ugt i64 %41, 65535
  %43 = icmp eq i32 %9, %16
  %44 = select i1 %43, i32 1, i32 2
  %45 = select i1 %1, i32 %11, i32 %44
  %46 = icmp eq i32 %45, 2
  %47 = select i1 %46, i32 %2, i32 0
  %48 = select i1 %1, i32 %12, i32 %47
  %49 = select i1 %42, i64 3, i64 0
  %50 = icmp ugt i32 %48, 65535
  %51 = zext i1 %50 to i64
  %52 = add nuw nsw i64 %49, %51
  %53 = icmp ne i32 %48, 0
  %54 = zext i1 %53 to i64
  %55 = add nuw nsw i64 %52, %54
  %56 = xor i64 %55, -1
  %57 = add i32 %16, 1
  %58 = select i1 %1, i32 %57, i32 %2
  %59 = zext i32 %58 to i64
  %60 = shl nuw i64 %59, 32
  %61 = add i64 %14, %56
  %62 = and i64 %61, 4294967295
  %63 = or i64 %62, %60
  %64 = tail call { i8, i64 } asm sideeffect "cmpxchg$(q $3, $1$| $1, $3$)", "={@ccz},=*m,={ax},r,*m,2,~{dirflag},~{fpsr},~{flags}"(i64* nonnull elementtype(i64) %5, i64 %63, i64* nonnull elementtype(i64) %5, i64 %14) #12
  %65 = extractvalue { i8, i64 } %64, 0
  %66 = and i8 %65, 1
  %67 = icmp eq i8 %66, 0
  br i1 %67, label %26, label %68
68:
  %69 = trunc i64 %15 to i32
  %70 = zext i32 %18 to i64
  %71 = sub nsw i64 0, %70
  %72 = getelementptr inbounds i32, i32* %19, i64 %71
  br i1 %42, label %73, label %87
73:
  %74 = lshr i64 %39, 48
  %75 = trunc i64 %74 to i32
  %76 = or i32 %75, 196608
  %77 = getelementptr inbounds i32, i32* %72, i64 1
  store volatile i32 %76, i32* %72, align 4
  %78 = lshr i64 %39, 32
  %79 = trunc i64 %78 to i32
  %80 = and i32 %79, 65535
  %81 = or i32 %80, 196608
  %82 = getelementptr inbounds i32, i32* %77, i64 1
  store volatile i32 %81, i32* %77, align 4
  %83 = trunc i64 %39 to i32
  %84 = lshr i32 %83, 16
  %85 = or i32 %84, 262144
  %86 = getelementptr inbounds i32, i32* %82, i64 1
  store volatile i32 %85, i32* %82, align 4
  br label %87
87:
  %88 = phi i32* [ %86, %73 ], [ %72, %68 ]
  br i1 %50, label %89, label %93
89:
  %90 = lshr i32 %48, 16
  %91 = or i32 %90, 196608
  %92 = getelementptr inbounds i32, i32* %88, i64 1
  store volatile i32 %91, i32* %88, align 4
  br label %93
93:
  %94 = phi i32* [ %92, %89 ], [ %88, %87 ]
  br i1 %53, label %95, label %99
95:
  %96 = and i32 %48, 65535
  %97 = or i32 %96, 196608
  %98 = getelementptr inbounds i32, i32* %94, i64 1
  store volatile i32 %97, i32* %94, align 4
  br label %99
99:
  %100 = phi i32* [ %98, %95 ], [ %94, %93 ]
  %101 = shl nuw i32 %45, 16
  %102 = trunc i64 %39 to i32
  %103 = and i32 %102, 65535
  %104 = or i32 %101, %103
  store volatile i32 %104, i32* %100, align 4
  store volatile i64 %39, i64* %8, align 16
  br label %107
105:
  %106 = trunc i64 %15 to i32
  br label %107
107:
  %108 = phi i32 [ %69, %99 ], [ %106, %105 ], [ -1, %24 ]
  ret i32 %108
}
define internal fastcc i64 @lock_session(%struct.session* nocapture %0) unnamed_addr #2 {
  %2 = tail call fastcc i64 @block_signals(i64 -1) #13
  %3 = getelementptr inbounds %struct.session, %struct.session* %0, i64 0, i32 0
  br label %4
4:
  %5 = atomicrmw xchg i32* %3, i32 1 acquire, align 4
  %6 = icmp eq i32 %5, 0
  br i1 %6, label %8, label %7
7:
  tail call fastcc void @sleep_briefly() #13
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
  %13 = tail call fastcc i8* @extend_file(%struct.trace_file* %0, i64 %10, i64 %12) #13
  %14 = bitcast i8* %13 to %struct.chunk_header*
  %15 = icmp eq i8* %13, null
  br i1 %15, label %33, label %16
16:
  %17 = icmp eq i8* %4, null
  br i1 %17, label %21, label %18
18:
  %19 = add i64 %10, 16
  %20 = tail call fastcc zeroext i1 @write_at(%struct.trace_file* nonnull %0, i64 %19, i8* nonnull %4, i64 %5) #13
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
  tail call fastcc void @write_error_string(%struct.error_stream* nonnull %13, i8* getelementptr inbounds ([24 x i8], [24 x i8]* @.str, i64 0, i64 0)) #14
  %14 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 7, i32 0, i32 1, i64 0
  tail call fastcc void @write_error_string(%struct.error_stream* nonnull %13, i8* nonnull %14) #14
  tail call fastcc void @write_error_string(%struct.error_stream* nonnull %13, i8* getelementptr inbounds ([24 x i8], [24 x i8]* @.str.1, i64 0, i64 0)) #14
  ret void
}
define internal fastcc void @unlock_session(%struct.session* nocapture writeonly %0, i64 %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.session, %struct.session* %0, i64 0, i32 0
  store atomic i32 0, i32* %3 release, align 8
  tail call fastcc void @restore_signals(i64 %1) #13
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
  %7 = call fastcc i64 @invoke_kernel(i64 0, i64 %5, i64 %6, i64 8, i64 0, i64 0, i64 14) #13
  %8 = load i64, i64* %3, align 8
  ret i64 %8
}
define internal fastcc void @sleep_briefly() unnamed_addr #2 {
  %1 = tail call fastcc i64 @invoke_kernel(i64 ptrtoint ([2 x i64]* @sleep_briefly.duration to i64), i64 0, i64 0, i64 0, i64 0, i64 0, i64 35) #13
  ret void
}
define internal fastcc i64 @invoke_kernel(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6) unnamed_addr #2 {
  %8 = tail call i64 asm sideeffect "syscall", "={ax},{di},{si},{dx},{r10},{r8},{r9},0,~{rcx},~{r11},~{memory},~{dirflag},~{fpsr},~{flags}"(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6) #12
  ret i64 %8
}
define internal fastcc i8* @extend_file(%struct.trace_file* %0, i64 %1, i64 %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 2
  %5 = load i32, i32* %4, align 8
  %6 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 1
  %7 = tail call fastcc zeroext i1 @is_same_file(i32 %5, %struct.file_identity* nonnull %6) #14
  br i1 %7, label %14, label %8
8:
  %9 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 0, i32 1, i64 0
  %10 = tail call fastcc i32 @open_file(i8* nonnull %9, i32 2) #14
  %11 = tail call fastcc zeroext i1 @is_same_file(i32 %10, %struct.file_identity* nonnull %6) #14
  br i1 %11, label %12, label %13
12:
  tail call fastcc void @adopt_descriptor(%struct.trace_file* nonnull %0, i32 %10) #14
  br label %14
13:
  tail call fastcc void @close_file(i32 %10) #14
  br label %38
14:
  %15 = tail call fastcc zeroext i1 @write_at(%struct.trace_file* nonnull %0, i64 %1, i8* null, i64 %2) #13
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
  %30 = tail call fastcc i8* @map_memory(i64 16777216, i32 3, i32 1, i32 %29, i64 %27) #13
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
define internal fastcc zeroext i1 @write_at(%struct.trace_file* nocapture readonly %0, i64 %1, i8* %2, i64 %3) unnamed_addr #2 {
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
  %27 = tail call fastcc i64 @invoke_kernel(i64 %18, i64 %25, i64 %16, i64 %26, i64 0, i64 0, i64 18) #13
  %28 = icmp slt i64 %27, 1
  %29 = add i64 %27, %10
  br i1 %28, label %30, label %9
30:
  tail call fastcc void @discard_write_signal() #13
  br label %31
31:
  %32 = xor i1 %11, true
  ret i1 %32
}
define internal fastcc i8* @map_memory(i64 %0, i32 %1, i32 %2, i32 %3, i64 %4) unnamed_addr #2 {
  %6 = zext i32 %1 to i64
  %7 = zext i32 %2 to i64
  %8 = sext i32 %3 to i64
  %9 = tail call fastcc i64 @invoke_kernel(i64 0, i64 %0, i64 %6, i64 %7, i64 %8, i64 %4, i64 9) #13
  %10 = icmp ugt i64 %9, -4096
  %11 = inttoptr i64 %9 to i8*
  %12 = select i1 %10, i8* null, i8* %11
  ret i8* %12
}
define internal fastcc zeroext i1 @is_same_file(i32 %0, %struct.file_identity* nocapture readonly %1) unnamed_addr #2 {
  %3 = alloca %struct.file_status, align 8
  %4 = bitcast %struct.file_status* %3 to i8*
  %5 = call fastcc zeroext i1 @get_file_status(i32 %0, %struct.file_status* nonnull %3) #13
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
  %6 = tail call fastcc i64 @invoke_kernel(i64 -100, i64 %3, i64 %5, i64 438, i64 0, i64 0, i64 257) #13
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
  %12 = tail call fastcc i64 @invoke_kernel(i64 %3, i64 1030, i64 %11, i64 0, i64 0, i64 0, i64 72) #14
  %13 = trunc i64 %12 to i32
  %14 = lshr i32 %6, 1
  br label %4
15:
  %16 = getelementptr inbounds %struct.trace_file, %struct.trace_file* %0, i64 0, i32 2
  store i32 %5, i32* %16, align 8
  tail call fastcc void @close_file(i32 %1) #13
  ret void
}
define internal fastcc void @close_file(i32 %0) unnamed_addr #2 {
  %2 = sext i32 %0 to i64
  %3 = tail call fastcc i64 @invoke_kernel(i64 %2, i64 0, i64 0, i64 0, i64 0, i64 0, i64 3) #13
  ret void
}
define internal fastcc zeroext i1 @get_file_status(i32 %0, %struct.file_status* %1) unnamed_addr #2 {
  %3 = sext i32 %0 to i64
  %4 = ptrtoint %struct.file_status* %1 to i64
  %5 = tail call fastcc i64 @invoke_kernel(i64 %3, i64 %4, i64 0, i64 0, i64 0, i64 0, i64 5) #13
  %6 = icmp eq i64 %5, 0
  ret i1 %6
}
define internal fastcc void @discard_write_signal() unnamed_addr #3 {
  %1 = tail call fastcc i64 @invoke_kernel(i64 ptrtoint (i64* @discard_write_signal.mask to i64), i64 0, i64 ptrtoint ([2 x i64]* @discard_write_signal.no_timeout to i64), i64 8, i64 0, i64 0, i64 128) #13
  ret void
}
define internal fastcc void @write_error_string(%struct.error_stream* nocapture readonly %0, i8* %1) unnamed_addr #2 {
  %3 = tail call fastcc i8* @skip_string(i8* %1) #13
  %4 = ptrtoint i8* %3 to i64
  %5 = ptrtoint i8* %1 to i64
  %6 = xor i64 %5, -1
  %7 = add i64 %4, %6
  tail call fastcc void @write_error(%struct.error_stream* %0, i8* %1, i64 %7) #13
  ret void
}
define internal fastcc void @write_error(%struct.error_stream* nocapture readonly %0, i8* %1, i64 %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 2
  %5 = load i8, i8* %4, align 4
  %6 = icmp eq i8 %5, 0
  br i1 %6, label %10, label %7
7:
  %8 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 0
  %9 = tail call fastcc zeroext i1 @is_same_file(i32 2, %struct.file_identity* %8) #14
  br i1 %9, label %10, label %11
10:
  tail call fastcc void @write_without_signals(i32 2, i8* %1, i64 %2) #13
  br label %26
11:
  %12 = tail call fastcc zeroext i1 @has_duplicate(%struct.error_stream* nonnull %0) #14
  br i1 %12, label %13, label %26
13:
  %14 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  %15 = load i32, i32* %14, align 8
  %16 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 3
  %17 = load i8, i8* %16, align 1
  %18 = icmp eq i8 %17, 0
  br i1 %18, label %21, label %19
19:
  %20 = tail call fastcc i32 @reopen_descriptor(i32 %15) #14
  br label %21
21:
  %22 = phi i32 [ %20, %19 ], [ %15, %13 ]
  tail call fastcc void @write_without_signals(i32 %22, i8* %1, i64 %2) #14
  %23 = load i8, i8* %16, align 1
  %24 = icmp eq i8 %23, 0
  br i1 %24, label %26, label %25
25:
  tail call fastcc void @close_file(i32 %22) #14
  br label %26
26:
  ret void
}
define internal fastcc nonnull i8* @skip_string(i8* readonly %0) unnamed_addr #5 {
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
  %4 = tail call fastcc i64 @block_signals(i64 16781312) #13
  %5 = tail call fastcc zeroext i1 @write_all(i32 %0, i8* %1, i64 %2) #13
  br i1 %5, label %7, label %6
6:
  tail call fastcc void @discard_write_signal() #13
  br label %7
7:
  tail call fastcc void @restore_signals(i64 %4) #13
  ret void
}
define internal fastcc zeroext i1 @write_all(i32 %0, i8* %1, i64 %2) unnamed_addr #2 {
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
  %12 = tail call fastcc i64 @invoke_kernel(i64 %4, i64 %9, i64 %7, i64 0, i64 0, i64 0, i64 1) #14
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
  tail call fastcc void @sleep_briefly() #14
  br label %18
20:
  ret i1 %8
}
define internal fastcc void @restore_signals(i64 %0) unnamed_addr #2 {
  %2 = alloca i64, align 8
  store i64 %0, i64* %2, align 8
  %3 = ptrtoint i64* %2 to i64
  %4 = call fastcc i64 @invoke_kernel(i64 2, i64 %3, i64 0, i64 8, i64 0, i64 0, i64 14) #13
  ret void
}
define internal fastcc zeroext i1 @has_duplicate(%struct.error_stream* nocapture readonly %0) unnamed_addr #2 {
  %2 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  %3 = load i32, i32* %2, align 8
  %4 = icmp sgt i32 %3, 0
  br i1 %4, label %5, label %8
5:
  %6 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 0
  %7 = tail call fastcc zeroext i1 @is_same_file(i32 %3, %struct.file_identity* %6) #13
  br label %8
8:
  %9 = phi i1 [ false, %1 ], [ %7, %5 ]
  ret i1 %9
}
define internal fastcc i32 @reopen_descriptor(i32 %0) unnamed_addr #2 {
  %2 = alloca [35 x i8], align 16
  %3 = getelementptr inbounds [35 x i8], [35 x i8]* %2, i64 0, i64 0
  %4 = call fastcc i8* @append_string(i8* nonnull %3, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.2, i64 0, i64 0)) #13
  %5 = sext i32 %0 to i64
  %6 = call fastcc i8* @append_decimal(i8* %4, i64 %5, i64 0) #13
  %7 = call fastcc i32 @open_file(i8* nonnull %3, i32 2049) #13
  ret i32 %7
}
define internal fastcc nonnull i8* @append_decimal(i8* %0, i64 %1, i64 %2) unnamed_addr #6 {
  %4 = icmp ugt i64 %1, 9
  br i1 %4, label %5, label %9
5:
  %6 = udiv i64 %1, 10
  %7 = add nsw i64 %2, -1
  %8 = tail call fastcc i8* @append_decimal(i8* %0, i64 %6, i64 %7) #13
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
define internal fastcc i8* @append_string(i8* writeonly %0, i8* nocapture readonly %1) unnamed_addr #7 {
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
define internal fastcc zeroext i1 @add_event_chunk(%struct.process* %0, %struct.stream* %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 0
  %4 = load %struct.session*, %struct.session** %3, align 8
  %5 = tail call fastcc i64 @lock_session(%struct.session* %4) #13
  %6 = getelementptr inbounds %struct.session, %struct.session* %4, i64 0, i32 5
  %7 = load volatile i8, i8* %6, align 4
  %8 = icmp eq i8 %7, 0
  br i1 %8, label %9, label %68
9:
  %10 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 3
  %11 = load volatile i32, i32* %10, align 8
  %12 = icmp eq i32 %11, 0
  br i1 %12, label %68, label %13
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
  %32 = tail call fastcc %struct.chunk_header* @append_chunk(%struct.trace_file* nonnull %26, i32 2, i32 %28, i32 %30, i8* null, i64 %31) #13
  %33 = icmp eq %struct.chunk_header* %32, null
  br i1 %33, label %67, label %34
34:
  %35 = load %struct.chunk_header*, %struct.chunk_header** %14, align 16
  %36 = icmp eq %struct.chunk_header* %35, null
  br i1 %36, label %38, label %37
37:
  tail call fastcc void @advise_chunk(%struct.chunk_header* nonnull %35, i32 4) #13
  br label %38
38:
  tail call fastcc void @advise_chunk(%struct.chunk_header* nonnull %32, i32 23) #13
  tail call fastcc void @update_header(%struct.process* nonnull %0) #13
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
  br i1 %54, label %61, label %55
55:
  %56 = tail call { i64, i64 } asm sideeffect "rdtsc", "={ax},={dx},~{dirflag},~{fpsr},~{flags}"() #12
  %57 = extractvalue { i64, i64 } %56, 0
  %58 = extractvalue { i64, i64 } %56, 1
  %59 = shl i64 %58, 32
  %60 = or i64 %59, %57
  br label %63
61:
  %62 = tail call fastcc i64 @read_monotonic_clock() #14
  br label %63
63:
  %64 = phi i64 [ %60, %55 ], [ %62, %61 ]
  %65 = add i64 %64, -65536
  %66 = getelementptr inbounds %struct.stream, %struct.stream* %1, i64 0, i32 2
  store volatile i64 %65, i64* %66, align 16
  br label %68
67:
  tail call fastcc void @stop_session(%struct.process* nonnull %0) #13
  br label %68
68:
  %69 = phi i1 [ false, %9 ], [ false, %67 ], [ true, %63 ], [ false, %2 ]
  tail call fastcc void @unlock_session(%struct.session* nonnull %4, i64 %5) #13
  ret i1 %69
}
define internal fastcc void @advise_chunk(%struct.chunk_header* %0, i32 %1) unnamed_addr #2 {
  %3 = ptrtoint %struct.chunk_header* %0 to i64
  %4 = add i64 %3, 4095
  %5 = and i64 %4, -4096
  %6 = getelementptr inbounds %struct.chunk_header, %struct.chunk_header* %0, i64 0, i32 1
  %7 = load i32, i32* %6, align 4
  %8 = zext i32 %7 to i64
  %9 = add i64 %8, %3
  %10 = and i64 %9, -4096
  %11 = icmp ugt i64 %10, %5
  br i1 %11, label %12, label %16
12:
  %13 = sub i64 %10, %5
  %14 = zext i32 %1 to i64
  %15 = tail call fastcc i64 @invoke_kernel(i64 %5, i64 %13, i64 %14, i64 0, i64 0, i64 0, i64 28) #13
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
  %8 = tail call fastcc i64 @measure_tick_length(%struct.clock_sample* nonnull %4, i1 zeroext %7) #13
  %9 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %3, i64 0, i32 5
  store volatile i64 %8, i64* %9, align 8
  %10 = load i8, i8* %5, align 8
  %11 = icmp eq i8 %10, 0
  br i1 %11, label %18, label %12
12:
  %13 = tail call { i64, i64 } asm sideeffect "rdtsc", "={ax},={dx},~{dirflag},~{fpsr},~{flags}"() #12
  %14 = extractvalue { i64, i64 } %13, 0
  %15 = extractvalue { i64, i64 } %13, 1
  %16 = shl i64 %15, 32
  %17 = or i64 %16, %14
  br label %20
18:
  %19 = tail call fastcc i64 @read_monotonic_clock() #14
  br label %20
20:
  %21 = phi i64 [ %17, %12 ], [ %19, %18 ]
  %22 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %3, i64 0, i32 6
  store volatile i64 %21, i64* %22, align 8
  %23 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 6
  %24 = load i8, i8* %23, align 2
  %25 = icmp eq i8 %24, 0
  br i1 %25, label %31, label %26
26:
  %27 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 3
  %28 = load i32, i32* %27, align 4
  %29 = icmp eq i32 %28, 0
  %30 = zext i1 %29 to i32
  br label %31
31:
  %32 = phi i32 [ 0, %20 ], [ %30, %26 ]
  %33 = getelementptr inbounds %struct.trace_header, %struct.trace_header* %3, i64 0, i32 2
  %34 = load volatile i32, i32* %33, align 4
  %35 = and i32 %34, 2
  %36 = or i32 %35, %32
  store volatile i32 %36, i32* %33, align 4
  ret void
}
define internal fastcc i64 @measure_tick_length(%struct.clock_sample* nocapture readonly %0, i1 zeroext %1) unnamed_addr #2 {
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
  call fastcc void @sample_clock(%struct.clock_sample* nonnull %3, i1 zeroext true) #13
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
define internal fastcc void @sample_clock(%struct.clock_sample* nocapture writeonly %0, i1 zeroext %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.clock_sample, %struct.clock_sample* %0, i64 0, i32 0
  %4 = getelementptr inbounds %struct.clock_sample, %struct.clock_sample* %0, i64 0, i32 1
  br label %5
5:
  %6 = phi i32 [ 0, %2 ], [ %39, %37 ]
  %7 = phi i64 [ -1, %2 ], [ %38, %37 ]
  %8 = icmp eq i32 %6, 3
  br i1 %8, label %9, label %10
9:
  ret void
10:
  br i1 %1, label %11, label %17
11:
  %12 = tail call { i64, i64 } asm sideeffect "rdtsc", "={ax},={dx},~{dirflag},~{fpsr},~{flags}"() #12
  %13 = extractvalue { i64, i64 } %12, 0
  %14 = extractvalue { i64, i64 } %12, 1
  %15 = shl i64 %14, 32
  %16 = or i64 %15, %13
  br label %19
17:
  %18 = tail call fastcc i64 @read_monotonic_clock() #14
  br label %19
19:
  %20 = phi i64 [ %16, %11 ], [ %18, %17 ]
  %21 = tail call fastcc i64 @read_monotonic_clock() #13
  br i1 %1, label %22, label %28
22:
  %23 = tail call { i64, i64 } asm sideeffect "rdtsc", "={ax},={dx},~{dirflag},~{fpsr},~{flags}"() #12
  %24 = extractvalue { i64, i64 } %23, 0
  %25 = extractvalue { i64, i64 } %23, 1
  %26 = shl i64 %25, 32
  %27 = or i64 %26, %24
  br label %30
28:
  %29 = tail call fastcc i64 @read_monotonic_clock() #14
  br label %30
30:
  %31 = phi i64 [ %27, %22 ], [ %29, %28 ]
  %32 = sub i64 %31, %20
  %33 = icmp ugt i64 %32, %7
  br i1 %33, label %37, label %34
34:
  %35 = lshr i64 %32, 1
  %36 = add i64 %35, %20
  store i64 %36, i64* %3, align 8
  store i64 %21, i64* %4, align 8
  br label %37
37:
  %38 = phi i64 [ %32, %34 ], [ %7, %30 ]
  %39 = add nuw nsw i32 %6, 1
  br label %5
}
define internal fastcc i64 @read_monotonic_clock() unnamed_addr #2 {
  %1 = alloca [2 x i64], align 16
  %2 = bitcast [2 x i64]* %1 to i8*
  %3 = getelementptr inbounds [2 x i64], [2 x i64]* %1, i64 0, i64 0
  %4 = ptrtoint [2 x i64]* %1 to i64
  %5 = call fastcc i64 @invoke_kernel(i64 1, i64 %4, i64 0, i64 0, i64 0, i64 0, i64 228) #13
  %6 = load i64, i64* %3, align 16
  %7 = mul i64 %6, 1000000000
  %8 = getelementptr inbounds [2 x i64], [2 x i64]* %1, i64 0, i64 1
  %9 = load i64, i64* %8, align 8
  %10 = add i64 %7, %9
  ret i64 %10
}
define internal fastcc i64 @get_thread_pointer() unnamed_addr #3 {
  %1 = alloca i64, align 8
  %2 = bitcast i64* %1 to i8*
  store i64 0, i64* %1, align 8
  %3 = ptrtoint i64* %1 to i64
  %4 = call fastcc i64 @invoke_kernel(i64 4099, i64 %3, i64 0, i64 0, i64 0, i64 0, i64 158) #13
  %5 = load i64, i64* %1, align 8
  ret i64 %5
}
define internal fastcc i32 @get_process_id() unnamed_addr #2 {
  %1 = tail call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 39) #13
  %2 = trunc i64 %1 to i32
  ret i32 %2
}
define internal fastcc i8* @allocate_wiped_on_fork(i64 %0) unnamed_addr #2 {
  %2 = tail call fastcc i8* @allocate(i64 %0) #13
  %3 = icmp eq i8* %2, null
  br i1 %3, label %7, label %4
4:
  %5 = ptrtoint i8* %2 to i64
  %6 = tail call fastcc i64 @invoke_kernel(i64 %5, i64 %0, i64 18, i64 0, i64 0, i64 0, i64 28) #13
  br label %7
7:
  ret i8* %2
}
define internal fastcc i8* @allocate(i64 %0) unnamed_addr #3 {
  %2 = tail call fastcc i8* @map_memory(i64 %0, i32 3, i32 34, i32 -1, i64 0) #13
  ret i8* %2
}
define internal fastcc i64 @get_process_start_time() unnamed_addr #2 {
  %1 = alloca [512 x i8], align 16
  %2 = getelementptr inbounds [512 x i8], [512 x i8]* %1, i64 0, i64 0
  call fastcc void @read_short_file(i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.6, i64 0, i64 0), i8* nonnull %2, i64 512) #13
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
  %9 = call fastcc i64 @parse_decimal(i8* %4) #13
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
define internal fastcc i8* @strip_prefix(i8* readonly %0, i8* nocapture readonly %1) unnamed_addr #5 {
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
  %3 = tail call fastcc i32 @get_process_id() #13
  %4 = zext i32 %3 to i64
  %5 = tail call fastcc i8* @append_decimal(i8* %0, i64 %4, i64 0) #13
  %6 = icmp ugt i32 %1, 1
  br i1 %6, label %7, label %11
7:
  %8 = tail call fastcc i8* @append_string(i8* nonnull %5, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.5, i64 0, i64 0)) #13
  %9 = zext i32 %1 to i64
  %10 = tail call fastcc i8* @append_decimal(i8* %8, i64 %9, i64 0) #13
  br label %11
11:
  %12 = phi i8* [ %10, %7 ], [ %5, %2 ]
  ret i8* %12
}
define internal fastcc void @read_short_file(i8* %0, i8* %1, i64 %2) unnamed_addr #2 {
  %4 = tail call fastcc i32 @open_file(i8* %0, i32 0) #13
  %5 = sext i32 %4 to i64
  %6 = ptrtoint i8* %1 to i64
  %7 = add i64 %2, -1
  %8 = tail call fastcc i64 @invoke_kernel(i64 %5, i64 %6, i64 %7, i64 0, i64 0, i64 0, i64 0) #13
  %9 = icmp sgt i64 %8, 0
  %10 = select i1 %9, i64 %8, i64 0
  %11 = getelementptr inbounds i8, i8* %1, i64 %10
  store i8 0, i8* %11, align 1
  tail call fastcc void @close_file(i32 %4) #13
  ret void
}
define internal fastcc i64 @parse_decimal(i8* nocapture readonly %0) unnamed_addr #5 {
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
  %15 = call i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)* nonnull @visit_loaded_image, i8* nonnull %6) #14
  br label %16
16:
  ret void
}
define internal zeroext i1 @share_process(%struct.image_info* nocapture readonly %0, i8* nocapture readnone %1) #8 {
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
  %16 = tail call fastcc i32 @get_process_id() #13
  %17 = icmp eq i32 %15, %16
  br i1 %17, label %35, label %18
18:
  %19 = phi i64 [ %30, %29 ], [ 0, %13 ]
  %20 = icmp eq i64 %19, 1024
  br i1 %20, label %21, label %23
21:
  %22 = bitcast %struct.session* %3 to i8*
  tail call fastcc void @clear_bytes(i8* nonnull %22, i64 8232) #13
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
  tail call fastcc void @clear_bytes(i8* nonnull %34, i64 128) #13
  br label %26
35:
  ret void
}
define internal zeroext i1 @check_process(%struct.image_info* nocapture readonly %0, i8* nocapture %1) #9 {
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
declare extern_weak i64 @getauxval(i64) #10
declare extern_weak i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)*, i8*) #10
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
  %85 = call zeroext i1 %81(%struct.image_info* nonnull %4, i8* %84) #14
  %86 = zext i1 %85 to i32
  br label %87
87:
  %88 = phi i32 [ 0, %76 ], [ %86, %79 ]
  ret i32 %88
}
declare extern_weak i32 @__register_atfork(void ()*, void ()*, void ()*, i8*) #10
declare extern_weak i32 @pthread_atfork(void ()*, void ()*, void ()*) #10
define internal fastcc void @clear_bytes(i8* %0, i64 %1) unnamed_addr #8 {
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
attributes #4 = { "stackrealign" nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }
attributes #7 = { nounwind }
attributes #8 = { nounwind }
attributes #9 = { nounwind }
attributes #10 = { nounwind }
attributes #11 = { hot nounwind }
attributes #12 = { nounwind }
attributes #13 = { nounwind }
attributes #14 = { nounwind }
attributes #15 = { nounwind }
!3 = !{!"branch_weights", i32 1, i32 2000}
!4 = !{!"branch_weights", i32 2000, i32 1}
!6 = !{!"branch_weights", i32 4001, i32 4000000}
