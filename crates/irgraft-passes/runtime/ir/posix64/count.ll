; Generated from count.c by `cargo xtask runtime`.
source_filename = "count.c"
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n64-S128"
target triple = "riscv64-unknown-linux-gnu"
%struct.image = type { %struct.process*, %struct.unit* }
%struct.process = type { %struct.error_stream, %struct.row*, i64, i64, i64, i32, i8, i8, %struct.output_path }
%struct.error_stream = type { %struct.file_identity, i32, i8, i8 }
%struct.file_identity = type { [2 x i64] }
%struct.row = type { i64, %struct.row*, i8*, i8 }
%struct.output_path = type { [4096 x i8], [4144 x i8], i64, i32, i8, i8 }
%struct.unit = type { %union.anon, [0 x %struct.counter] }
%union.anon = type { %struct.anon, [32 x i8] }
%struct.anon = type { [64 x %struct.counter*], %struct.unit*, i8*, i64, i64 }
%struct.counter = type { [1 x i64] }
%struct.file_status = type { %struct.file_identity, [60 x i32] }
@region_shards = internal global [4096 x i8] zeroinitializer, align 1
@image = local_unnamed_addr global %struct.image zeroinitializer, align 8
@region_count = internal global i32 0, align 4
@anonymous_mapping_flags = external local_unnamed_addr constant i32, align 4
@.str.1 = private unnamed_addr constant [16 x i8] c"IRGRAFT_COUNTS=\00", align 1
@__environ = external local_unnamed_addr global i8**, align 8
@.str.2 = private unnamed_addr constant [6 x i8] c"/dev/\00", align 1
@.str.3 = private unnamed_addr constant [10 x i8] c"/dev/shm/\00", align 1
@.str.4 = private unnamed_addr constant [4 x i8] c"...\00", align 1
@.str.5 = private unnamed_addr constant [49 x i8] c"(irgraft) out of memory: some calls are missing\0A\00", align 1
@.str.6 = private unnamed_addr constant [44 x i8] c"(irgraft) out of memory: no table of calls\0A\00", align 1
@.str.7 = private unnamed_addr constant [25 x i8] c"(irgraft) cannot create \00", align 1
@.str.8 = private unnamed_addr constant [21 x i8] c" for IRGRAFT_COUNTS\0A\00", align 1
@.str.9 = private unnamed_addr constant [24 x i8] c"       calls  function\0A\00", align 1
@.str.10 = private unnamed_addr constant [3 x i8] c"  \00", align 1
@.str.11 = private unnamed_addr constant [4 x i8] c"  (\00", align 1
@.str.12 = private unnamed_addr constant [2 x i8] c")\00", align 1
@.str.13 = private unnamed_addr constant [3 x i8] c"%p\00", align 1
@.str.14 = private unnamed_addr constant [2 x i8] c".\00", align 1
@.str.15 = private unnamed_addr constant [2 x i8] c"-\00", align 1
define void @increment(%struct.unit* %0, i64 %1) local_unnamed_addr #0 {
  %3 = alloca i8, align 1
  %4 = ptrtoint i8* %3 to i64
  %5 = lshr i64 %4, 16
  %6 = mul i64 %5, 2654435761
  %7 = lshr i64 %6, 20
  %8 = and i64 %7, 4095
  %9 = getelementptr inbounds [4096 x i8], [4096 x i8]* @region_shards, i64 0, i64 %8
  %10 = load volatile i8, i8* %9, align 1
  %11 = zext i8 %10 to i64
  %12 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 0, i64 %11
  %13 = load volatile %struct.counter*, %struct.counter** %12, align 8
  %14 = icmp eq %struct.counter* %13, null
  br i1 %14, label %15, label %16, !prof !4
15:
  call fastcc void @increment_without_shard(%struct.unit* nonnull %0, i64 %1, i64 %8) #11
  br label %19
16:
  %17 = getelementptr inbounds %struct.counter, %struct.counter* %13, i64 %1, i32 0, i64 0
  %18 = atomicrmw add i64* %17, i64 1 monotonic, align 8
  br label %19
19:
  ret void
}
define internal fastcc void @increment_without_shard(%struct.unit* %0, i64 %1, i64 %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 1, i64 0
  %5 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 3
  %6 = load i64, i64* %5, align 8
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %37, label %8
8:
  %9 = getelementptr inbounds [4096 x i8], [4096 x i8]* @region_shards, i64 0, i64 %2
  %10 = load volatile i8, i8* %9, align 1
  %11 = icmp eq i8 %10, 0
  br i1 %11, label %12, label %17
12:
  %13 = atomicrmw add i32* @region_count, i32 1 monotonic, align 4
  %14 = urem i32 %13, 63
  %15 = trunc i32 %14 to i8
  %16 = add nuw nsw i8 %15, 1
  store volatile i8 %16, i8* %9, align 1
  br label %17
17:
  %18 = load volatile i8, i8* %9, align 1
  %19 = zext i8 %18 to i64
  %20 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 0, i64 %19
  %21 = bitcast %struct.counter** %20 to i64*
  %22 = ptrtoint %struct.counter* %4 to i64
  %23 = cmpxchg volatile i64* %21, i64 0, i64 %22 monotonic monotonic, align 8
  %24 = extractvalue { i64, i1 } %23, 1
  br i1 %24, label %25, label %37
25:
  %26 = tail call i32* @__errno_location() #12
  %27 = load i32, i32* %26, align 4
  %28 = load i64, i64* %5, align 8
  %29 = shl i64 %28, 3
  %30 = tail call fastcc i8* @allocate(i64 %29) #12
  %31 = bitcast i8* %30 to %struct.counter*
  %32 = icmp eq i8* %30, null
  br i1 %32, label %34, label %33
33:
  store volatile %struct.counter* %31, %struct.counter** %20, align 8
  br label %34
34:
  %35 = phi %struct.counter* [ %31, %33 ], [ %4, %25 ]
  %36 = tail call i32* @__errno_location() #12
  store i32 %27, i32* %36, align 4
  br label %37
37:
  %38 = phi %struct.counter* [ %4, %3 ], [ %35, %34 ], [ %4, %17 ]
  %39 = getelementptr inbounds %struct.counter, %struct.counter* %38, i64 %1, i32 0, i64 0
  %40 = atomicrmw add i64* %39, i64 1 monotonic, align 8
  ret void
}
define void @load(%struct.unit* %0, i64 %1, i8* %2, i64 %3) local_unnamed_addr #3 {
  %5 = alloca i8*, align 8
  %6 = alloca %struct.file_status, align 8
  %7 = tail call i32* @__errno_location() #12
  %8 = load i32, i32* %7, align 4
  %9 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %10 = icmp eq %struct.process* %9, null
  br i1 %10, label %11, label %103
11:
  %12 = tail call fastcc i8* @allocate(i64 8320) #12
  store i8* %12, i8** bitcast (%struct.image* @image to i8**), align 8
  %13 = icmp eq i8* %12, null
  br i1 %13, label %140, label %14
14:
  %15 = getelementptr inbounds i8, i8* %12, i64 60
  %16 = load i8, i8* %15, align 4
  %17 = icmp eq i8 %16, 0
  br i1 %17, label %18, label %100
18:
  store i8 1, i8* %15, align 4
  %19 = bitcast %struct.file_status* %6 to i8*
  %20 = getelementptr inbounds i8, i8* %12, i64 20
  %21 = load i8, i8* %20, align 4
  %22 = icmp eq i8 %21, 0
  br i1 %22, label %23, label %33
23:
  %24 = call fastcc zeroext i1 @get_file_status(i32 signext 2, %struct.file_status* nonnull %6) #12
  br i1 %24, label %25, label %33
25:
  %26 = getelementptr inbounds %struct.file_status, %struct.file_status* %6, i64 0, i32 0, i32 0, i64 0
  %27 = load i64, i64* %26, align 8
  %28 = bitcast i8* %12 to i64*
  store i64 %27, i64* %28, align 8
  %29 = getelementptr inbounds %struct.file_status, %struct.file_status* %6, i64 0, i32 0, i32 0, i64 1
  %30 = load i64, i64* %29, align 8
  %31 = getelementptr inbounds i8, i8* %12, i64 8
  %32 = bitcast i8* %31 to i64*
  store i64 %30, i64* %32, align 8
  br label %33
33:
  store i8 1, i8* %20, align 4
  %34 = call signext i32 @getuid() #12
  %35 = call signext i32 @geteuid() #12
  %36 = icmp eq i32 %34, %35
  br i1 %36, label %37, label %100
37:
  %38 = call signext i32 @getgid() #12
  %39 = call signext i32 @getegid() #12
  %40 = icmp eq i32 %38, %39
  br i1 %40, label %41, label %100
41:
  %42 = load i8**, i8*** @__environ, align 8
  br label %43
43:
  %44 = phi i8** [ %42, %41 ], [ %52, %49 ]
  %45 = icmp eq i8** %44, null
  br i1 %45, label %100, label %46
46:
  %47 = load i8*, i8** %44, align 8
  %48 = icmp eq i8* %47, null
  br i1 %48, label %100, label %49
49:
  %50 = call fastcc i8* @strip_prefix(i8* nonnull %47, i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.1, i64 0, i64 0)) #12
  %51 = icmp eq i8* %50, null
  %52 = getelementptr inbounds i8*, i8** %44, i64 1
  br i1 %51, label %43, label %53
53:
  %54 = load i8, i8* %50, align 1
  %55 = icmp eq i8 %54, 0
  br i1 %55, label %100, label %56
56:
  %57 = getelementptr inbounds i8, i8* %12, i64 64
  %58 = icmp eq i8 %54, 47
  br i1 %58, label %69, label %59
59:
  %60 = bitcast i8** %5 to i8*
  store volatile i8* bitcast (i8* (i8*, i64)* @getcwd to i8*), i8** %5, align 8
  %61 = load volatile i8*, i8** %5, align 8
  %62 = icmp eq i8* %61, null
  br i1 %62, label %69, label %63
63:
  %64 = call i8* @getcwd(i8* nonnull %57, i64 4094) #12
  %65 = icmp eq i8* %64, null
  br i1 %65, label %69, label %66
66:
  %67 = call fastcc i8* @skip_string(i8* nonnull %57) #12
  %68 = getelementptr inbounds i8, i8* %67, i64 -1
  store i8 47, i8* %68, align 1
  br label %69
69:
  %70 = phi i8* [ %57, %56 ], [ %67, %66 ], [ %57, %63 ], [ %57, %59 ]
  %71 = ptrtoint i8* %70 to i64
  %72 = ptrtoint i8* %57 to i64
  %73 = sub i64 %71, %72
  %74 = getelementptr inbounds i8, i8* %12, i64 8304
  %75 = bitcast i8* %74 to i64*
  store i64 %73, i64* %75, align 8
  %76 = call fastcc signext i32 @get_process_id() #12
  %77 = getelementptr inbounds i8, i8* %12, i64 8312
  %78 = bitcast i8* %77 to i32*
  store i32 %76, i32* %78, align 8
  %79 = call fastcc i8* @strip_prefix(i8* nonnull %50, i8* getelementptr inbounds ([6 x i8], [6 x i8]* @.str.2, i64 0, i64 0)) #12
  %80 = icmp eq i8* %79, null
  br i1 %80, label %84, label %81
81:
  %82 = call fastcc i8* @strip_prefix(i8* nonnull %50, i8* getelementptr inbounds ([10 x i8], [10 x i8]* @.str.3, i64 0, i64 0)) #12
  %83 = icmp eq i8* %82, null
  br label %84
84:
  %85 = phi i1 [ false, %69 ], [ %83, %81 ]
  %86 = getelementptr inbounds i8, i8* %12, i64 8316
  %87 = zext i1 %85 to i8
  store i8 %87, i8* %86, align 4
  %88 = call fastcc i8* @skip_string(i8* nonnull %50) #12
  %89 = ptrtoint i8* %88 to i64
  %90 = ptrtoint i8* %50 to i64
  %91 = sub i64 %89, %90
  %92 = getelementptr inbounds i8, i8* %12, i64 4160
  %93 = ptrtoint i8* %92 to i64
  %94 = sub i64 %93, %71
  %95 = icmp sgt i64 %91, %94
  %96 = getelementptr inbounds i8, i8* %12, i64 8317
  %97 = zext i1 %95 to i8
  store i8 %97, i8* %96, align 1
  %98 = select i1 %95, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.4, i64 0, i64 0), i8* %50
  %99 = call fastcc i8* @append_string(i8* nonnull %70, i8* %98) #12
  br label %100
100:
  %101 = call signext i32 @pthread_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork) #12
  %102 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  br label %103
103:
  %104 = phi %struct.process* [ %102, %100 ], [ %9, %4 ]
  %105 = getelementptr inbounds %struct.process, %struct.process* %104, i64 0, i32 4
  %106 = load i64, i64* %105, align 8
  %107 = add i64 %106, 1
  store i64 %107, i64* %105, align 8
  %108 = icmp eq i64 %106, 0
  br i1 %108, label %109, label %134
109:
  %110 = getelementptr inbounds %struct.process, %struct.process* %104, i64 0, i32 8, i32 0, i64 0
  %111 = load i8, i8* %110, align 8
  %112 = icmp eq i8 %111, 0
  br i1 %112, label %113, label %134
113:
  %114 = getelementptr inbounds %struct.process, %struct.process* %104, i64 0, i32 0, i32 1
  %115 = load i32, i32* %114, align 8
  %116 = icmp sgt i32 %115, 0
  br i1 %116, label %134, label %117
117:
  %118 = getelementptr inbounds %struct.process, %struct.process* %104, i64 0, i32 0, i32 0
  %119 = call fastcc zeroext i1 @is_same_file(i32 signext 2, %struct.file_identity* %118) #12
  br i1 %119, label %120, label %134
120:
  %121 = phi i32 [ %127, %131 ], [ -1, %117 ]
  %122 = phi i32 [ %132, %131 ], [ 512, %117 ]
  %123 = icmp ugt i32 %122, 2
  %124 = icmp slt i32 %121, 0
  %125 = select i1 %123, i1 %124, i1 false
  br i1 %125, label %126, label %133
126:
  %127 = call signext i32 (i32, i32, ...) @fcntl(i32 signext 2, i32 signext 0, i32 signext %122) #12
  %128 = icmp sgt i32 %127, -1
  br i1 %128, label %129, label %131
129:
  %130 = call signext i32 (i32, i32, ...) @fcntl(i32 signext %127, i32 signext 2, i32 signext 1) #12
  br label %131
131:
  %132 = lshr i32 %122, 1
  br label %120
133:
  store i32 %121, i32* %114, align 8
  br label %134
134:
  %135 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 2
  store i8* %2, i8** %135, align 8
  %136 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 4
  store i64 %3, i64* %136, align 8
  %137 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 3
  store i64 %1, i64* %137, align 8
  %138 = load %struct.unit*, %struct.unit** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %139 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 1
  store %struct.unit* %138, %struct.unit** %139, align 8
  store %struct.unit* %0, %struct.unit** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  br label %140
140:
  %141 = call i32* @__errno_location() #12
  store i32 %8, i32* %141, align 4
  ret void
}
declare i32* @__errno_location() local_unnamed_addr #4
define internal void @handle_fork() #3 {
  %1 = tail call i32* @__errno_location() #12
  %2 = load i32, i32* %1, align 4
  br label %3
3:
  %4 = phi %struct.unit** [ getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), %0 ], [ %12, %11 ]
  %5 = load %struct.unit*, %struct.unit** %4, align 8
  %6 = icmp eq %struct.unit* %5, null
  br i1 %6, label %7, label %11
7:
  %8 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %9 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 0
  tail call fastcc void @release_error_stream(%struct.error_stream* %9) #12
  %10 = tail call i32* @__errno_location() #12
  store i32 %2, i32* %10, align 4
  ret void
11:
  tail call fastcc void @drain_unit(%struct.unit* nonnull %5, %struct.row* null) #11
  %12 = getelementptr inbounds %struct.unit, %struct.unit* %5, i64 0, i32 0, i32 0, i32 1
  br label %3
}
define void @unload(%struct.unit* %0) local_unnamed_addr #3 {
  %2 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 3
  %3 = load i64, i64* %2, align 8
  %4 = icmp eq i64 %3, 0
  br i1 %4, label %211, label %5
5:
  %6 = tail call i32* @__errno_location() #12
  %7 = load i32, i32* %6, align 4
  %8 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %9 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 5
  %10 = load i32, i32* %9, align 8
  %11 = tail call fastcc signext i32 @get_process_id() #11
  %12 = icmp eq i32 %10, %11
  br i1 %12, label %17, label %13
13:
  %14 = tail call fastcc signext i32 @get_process_id() #11
  store i32 %14, i32* %9, align 8
  %15 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 1
  store %struct.row* null, %struct.row** %15, align 8
  %16 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 7
  store i8 0, i8* %16, align 1
  br label %17
17:
  tail call fastcc void @collect_unit(%struct.process* nonnull %8, %struct.unit* nonnull %0) #11
  br label %18
18:
  %19 = phi %struct.unit** [ getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), %17 ], [ %22, %18 ]
  %20 = load %struct.unit*, %struct.unit** %19, align 8
  %21 = icmp eq %struct.unit* %20, %0
  %22 = getelementptr inbounds %struct.unit, %struct.unit* %20, i64 0, i32 0, i32 0, i32 1
  br i1 %21, label %23, label %18
23:
  %24 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 1
  %25 = load %struct.unit*, %struct.unit** %24, align 8
  store %struct.unit* %25, %struct.unit** %19, align 8
  %26 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 4
  %27 = load i64, i64* %26, align 8
  %28 = add i64 %27, -1
  store i64 %28, i64* %26, align 8
  %29 = icmp eq i64 %28, 0
  br i1 %29, label %30, label %209
30:
  %31 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 1
  %32 = load %struct.row*, %struct.row** %31, align 8
  %33 = icmp eq %struct.row* %32, null
  br i1 %33, label %207, label %34
34:
  %35 = tail call fastcc %struct.row* @sort_rows(%struct.row* nonnull %32, i1 zeroext false) #12
  br label %36
36:
  %37 = phi %struct.row* [ %35, %34 ], [ %42, %60 ]
  %38 = getelementptr inbounds %struct.row, %struct.row* %37, i64 0, i32 1
  %39 = getelementptr inbounds %struct.row, %struct.row* %37, i64 0, i32 0
  %40 = load %struct.row*, %struct.row** %38, align 8
  br label %41
41:
  %42 = phi %struct.row* [ %40, %36 ], [ %53, %47 ]
  %43 = icmp eq %struct.row* %42, null
  br i1 %43, label %61, label %44
44:
  %45 = tail call fastcc signext i32 @compare_keys(%struct.row* nonnull %37, %struct.row* nonnull %42, i32 signext 3) #12
  %46 = icmp eq i32 %45, 0
  br i1 %46, label %47, label %54
47:
  %48 = getelementptr inbounds %struct.row, %struct.row* %42, i64 0, i32 0
  %49 = load i64, i64* %48, align 8
  %50 = load i64, i64* %39, align 8
  %51 = add i64 %50, %49
  store i64 %51, i64* %39, align 8
  %52 = getelementptr inbounds %struct.row, %struct.row* %42, i64 0, i32 1
  %53 = load %struct.row*, %struct.row** %52, align 8
  store %struct.row* %53, %struct.row** %38, align 8
  br label %41
54:
  %55 = tail call fastcc signext i32 @compare_keys(%struct.row* nonnull %37, %struct.row* nonnull %42, i32 signext 1) #12
  %56 = icmp eq i32 %55, 0
  br i1 %56, label %57, label %60
57:
  %58 = getelementptr inbounds %struct.row, %struct.row* %42, i64 0, i32 3
  store i8 1, i8* %58, align 8
  %59 = getelementptr inbounds %struct.row, %struct.row* %37, i64 0, i32 3
  store i8 1, i8* %59, align 8
  br label %60
60:
  br label %36
61:
  %62 = tail call fastcc %struct.row* @sort_rows(%struct.row* %35, i1 zeroext true) #12
  store %struct.row* %62, %struct.row** %31, align 8
  %63 = getelementptr inbounds %struct.row, %struct.row* %62, i64 0, i32 0
  %64 = load i64, i64* %63, align 8
  %65 = icmp eq i64 %64, 0
  br i1 %65, label %207, label %66
66:
  %67 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 2
  %68 = load i64, i64* %67, align 8
  %69 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 3
  %70 = load i64, i64* %69, align 8
  %71 = mul i64 %68, 28
  %72 = add i64 %71, 28
  %73 = add i64 %72, %70
  %74 = tail call fastcc i8* @allocate(i64 %73) #12
  %75 = icmp eq i8* %74, null
  br i1 %75, label %109, label %76
76:
  %77 = tail call fastcc i8* @append_string(i8* nonnull %74, i8* getelementptr inbounds ([24 x i8], [24 x i8]* @.str.9, i64 0, i64 0)) #12
  br label %78
78:
  %79 = phi i8* [ %77, %76 ], [ %106, %104 ]
  %80 = phi %struct.row* [ %62, %76 ], [ %108, %104 ]
  %81 = icmp eq %struct.row* %80, null
  br i1 %81, label %111, label %82
82:
  %83 = getelementptr inbounds %struct.row, %struct.row* %80, i64 0, i32 0
  %84 = load i64, i64* %83, align 8
  %85 = icmp eq i64 %84, 0
  br i1 %85, label %111, label %86
86:
  %87 = tail call fastcc i8* @append_decimal(i8* %79, i64 %84, i64 12) #12
  %88 = tail call fastcc i8* @append_string(i8* nonnull %87, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.10, i64 0, i64 0)) #12
  %89 = getelementptr inbounds %struct.row, %struct.row* %80, i64 0, i32 2
  %90 = load i8*, i8** %89, align 8
  %91 = tail call fastcc i8* @append_string(i8* %88, i8* %90) #12
  %92 = load i8*, i8** %89, align 8
  %93 = tail call fastcc i8* @skip_string(i8* %92) #12
  %94 = getelementptr inbounds %struct.row, %struct.row* %80, i64 0, i32 3
  %95 = load i8, i8* %94, align 8
  %96 = icmp eq i8 %95, 0
  br i1 %96, label %104, label %97
97:
  %98 = load i8, i8* %93, align 1
  %99 = icmp eq i8 %98, 0
  br i1 %99, label %104, label %100
100:
  %101 = tail call fastcc i8* @append_string(i8* %91, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.11, i64 0, i64 0)) #12
  %102 = tail call fastcc i8* @append_string(i8* %101, i8* nonnull %93) #12
  %103 = tail call fastcc i8* @append_string(i8* %102, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.12, i64 0, i64 0)) #12
  br label %104
104:
  %105 = phi i8* [ %103, %100 ], [ %91, %97 ], [ %91, %86 ]
  %106 = getelementptr inbounds i8, i8* %105, i64 1
  store i8 10, i8* %105, align 1
  %107 = getelementptr inbounds %struct.row, %struct.row* %80, i64 0, i32 1
  %108 = load %struct.row*, %struct.row** %107, align 8
  br label %78
109:
  %110 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 0
  tail call fastcc void @write_error_string(%struct.error_stream* %110, i8* getelementptr inbounds ([44 x i8], [44 x i8]* @.str.6, i64 0, i64 0)) #12
  br label %207
111:
  %112 = ptrtoint i8* %79 to i64
  %113 = ptrtoint i8* %74 to i64
  %114 = sub i64 %112, %113
  %115 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 8, i32 0, i64 0
  %116 = load i8, i8* %115, align 8
  %117 = icmp eq i8 %116, 0
  br i1 %117, label %198, label %118
118:
  %119 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 7
  %120 = load i8, i8* %119, align 1
  %121 = icmp eq i8 %120, 0
  %122 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 8, i32 1, i64 0
  br i1 %121, label %125, label %123
123:
  %124 = tail call fastcc signext i32 @open_table_file(i8* nonnull %122, i1 zeroext false) #12
  br label %190
125:
  %126 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 8, i32 5
  %127 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 8, i32 2
  %128 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 8, i32 1, i64 4096
  %129 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 8, i32 4
  %130 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 8, i32 3
  br label %131
131:
  %132 = phi i32 [ 0, %125 ], [ %189, %187 ]
  %133 = phi i32 [ -17, %125 ], [ %188, %187 ]
  %134 = icmp eq i32 %133, -17
  %135 = icmp ult i32 %132, 10000
  %136 = select i1 %134, i1 %135, i1 false
  br i1 %136, label %137, label %190
137:
  %138 = phi i1 [ %160, %159 ], [ false, %131 ]
  %139 = phi i8* [ %161, %159 ], [ %122, %131 ]
  %140 = phi i64 [ %165, %159 ], [ 0, %131 ]
  %141 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 8, i32 0, i64 %140
  %142 = load i8, i8* %141, align 1
  %143 = icmp eq i8 %142, 0
  br i1 %143, label %147, label %144
144:
  %145 = load i8, i8* %126, align 1
  %146 = icmp eq i8 %145, 0
  br i1 %146, label %148, label %147
147:
  store i8 0, i8* %139, align 1
  br i1 %138, label %181, label %166
148:
  %149 = load i64, i64* %127, align 8
  %150 = icmp ult i64 %140, %149
  br i1 %150, label %157, label %151
151:
  %152 = tail call fastcc i8* @strip_prefix(i8* nonnull %141, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.13, i64 0, i64 0)) #12
  %153 = icmp eq i8* %152, null
  br i1 %153, label %157, label %154
154:
  %155 = tail call fastcc i8* @append_process_id(i8* nonnull %139, i32 signext %132) #12
  %156 = add i64 %140, 1
  br label %159
157:
  %158 = getelementptr inbounds i8, i8* %139, i64 1
  store i8 %142, i8* %139, align 1
  br label %159
159:
  %160 = phi i1 [ true, %154 ], [ %138, %157 ]
  %161 = phi i8* [ %155, %154 ], [ %158, %157 ]
  %162 = phi i64 [ %156, %154 ], [ %140, %157 ]
  %163 = icmp uge i8* %161, %128
  %164 = zext i1 %163 to i8
  store i8 %164, i8* %126, align 1
  %165 = add i64 %162, 1
  br label %137
166:
  %167 = load i8, i8* %129, align 4
  %168 = icmp eq i8 %167, 0
  br i1 %168, label %169, label %181
169:
  %170 = load i8, i8* %126, align 1
  %171 = icmp eq i8 %170, 0
  br i1 %171, label %172, label %187
172:
  %173 = icmp eq i32 %132, 0
  br i1 %173, label %174, label %178
174:
  %175 = tail call fastcc signext i32 @get_process_id() #12
  %176 = load i32, i32* %130, align 8
  %177 = icmp eq i32 %175, %176
  br i1 %177, label %181, label %178
178:
  %179 = tail call fastcc i8* @append_string(i8* nonnull %139, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.14, i64 0, i64 0)) #12
  %180 = tail call fastcc i8* @append_process_id(i8* %179, i32 signext %132) #12
  br label %181
181:
  %182 = phi i1 [ false, %174 ], [ true, %147 ], [ false, %166 ], [ true, %178 ]
  %183 = load i8, i8* %126, align 1
  %184 = icmp eq i8 %183, 0
  br i1 %184, label %185, label %187
185:
  %186 = tail call fastcc signext i32 @open_table_file(i8* nonnull %122, i1 zeroext %182) #12
  br label %187
187:
  %188 = phi i32 [ %186, %185 ], [ -1, %181 ], [ -1, %169 ]
  %189 = add nuw nsw i32 %132, 1
  br label %131
190:
  %191 = phi i32 [ %124, %123 ], [ %133, %131 ]
  %192 = icmp sgt i32 %191, -1
  br i1 %192, label %193, label %196
193:
  %194 = tail call fastcc zeroext i1 @write_without_signals(i32 signext %191, i8* nonnull %74, i64 %114) #12
  %195 = tail call signext i32 @close(i32 signext %191) #12
  br i1 %194, label %201, label %196
196:
  %197 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 0
  tail call fastcc void @write_error_string(%struct.error_stream* %197, i8* getelementptr inbounds ([25 x i8], [25 x i8]* @.str.7, i64 0, i64 0)) #12
  tail call fastcc void @write_error_string(%struct.error_stream* %197, i8* nonnull %122) #12
  tail call fastcc void @write_error_string(%struct.error_stream* %197, i8* getelementptr inbounds ([21 x i8], [21 x i8]* @.str.8, i64 0, i64 0)) #12
  br label %198
198:
  %199 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 0
  tail call fastcc void @write_error(%struct.error_stream* %199, i8* nonnull %74, i64 %114) #12
  %200 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 7
  store i8 0, i8* %200, align 1
  br label %206
201:
  %202 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 8, i32 4
  %203 = load i8, i8* %202, align 4
  %204 = icmp eq i8 %203, 0
  %205 = xor i8 %203, 1
  store i8 %205, i8* %119, align 1
  br i1 %204, label %207, label %206
206:
  store %struct.row* null, %struct.row** %31, align 8
  br label %207
207:
  %208 = getelementptr inbounds %struct.process, %struct.process* %8, i64 0, i32 0
  tail call fastcc void @release_error_stream(%struct.error_stream* %208) #11
  br label %209
209:
  %210 = tail call i32* @__errno_location() #12
  store i32 %7, i32* %210, align 4
  br label %211
211:
  ret void
}
define internal fastcc signext i32 @get_process_id() unnamed_addr #3 {
  %1 = alloca i8*, align 8
  %2 = bitcast i8** %1 to i8*
  store volatile i8* bitcast (i32 ()* @getpid to i8*), i8** %1, align 8
  %3 = load volatile i8*, i8** %1, align 8
  %4 = icmp eq i8* %3, null
  br i1 %4, label %7, label %5
5:
  %6 = tail call signext i32 @getpid() #12
  br label %7
7:
  %8 = phi i32 [ %6, %5 ], [ 0, %0 ]
  ret i32 %8
}
define internal fastcc void @collect_unit(%struct.process* nocapture %0, %struct.unit* %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.unit, %struct.unit* %1, i64 0, i32 0, i32 0, i32 3
  %4 = load i64, i64* %3, align 8
  %5 = shl i64 %4, 5
  %6 = getelementptr inbounds %struct.unit, %struct.unit* %1, i64 0, i32 0, i32 0, i32 4
  %7 = load i64, i64* %6, align 8
  %8 = add i64 %5, %7
  %9 = tail call fastcc i8* @allocate(i64 %8) #11
  %10 = bitcast i8* %9 to %struct.row*
  %11 = icmp eq i8* %9, null
  br i1 %11, label %12, label %14
12:
  %13 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 0
  tail call fastcc void @write_error_string(%struct.error_stream* %13, i8* getelementptr inbounds ([49 x i8], [49 x i8]* @.str.5, i64 0, i64 0)) #11
  br label %60
14:
  tail call fastcc void @drain_unit(%struct.unit* nonnull %1, %struct.row* nonnull %10) #11
  %15 = load i64, i64* %3, align 8
  %16 = getelementptr inbounds %struct.row, %struct.row* %10, i64 %15
  %17 = bitcast %struct.row* %16 to i8*
  %18 = getelementptr inbounds %struct.unit, %struct.unit* %1, i64 0, i32 0, i32 0, i32 2
  %19 = load i8*, i8** %18, align 8
  %20 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 1
  %21 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 2
  %22 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 3
  br label %23
23:
  %24 = phi i8* [ %19, %14 ], [ %31, %57 ]
  %25 = phi %struct.row* [ %10, %14 ], [ %59, %57 ]
  %26 = phi i8* [ %17, %14 ], [ %58, %57 ]
  %27 = icmp eq %struct.row* %25, %16
  br i1 %27, label %60, label %28
28:
  %29 = tail call fastcc i8* @skip_string(i8* %24) #11
  %30 = tail call fastcc i8* @skip_string(i8* nonnull %29) #11
  %31 = tail call fastcc i8* @skip_string(i8* nonnull %30) #11
  %32 = getelementptr inbounds %struct.row, %struct.row* %25, i64 0, i32 0
  %33 = load i64, i64* %32, align 8
  %34 = icmp eq i64 %33, 0
  br i1 %34, label %35, label %38
35:
  %36 = load i8, i8* %29, align 1
  %37 = icmp eq i8 %36, 0
  br i1 %37, label %57, label %38
38:
  %39 = getelementptr inbounds %struct.row, %struct.row* %25, i64 0, i32 2
  store i8* %26, i8** %39, align 8
  %40 = load %struct.row*, %struct.row** %20, align 8
  %41 = getelementptr inbounds %struct.row, %struct.row* %25, i64 0, i32 1
  store %struct.row* %40, %struct.row** %41, align 8
  store %struct.row* %25, %struct.row** %20, align 8
  %42 = load i64, i64* %21, align 8
  %43 = add i64 %42, 1
  store i64 %43, i64* %21, align 8
  %44 = ptrtoint i8* %31 to i64
  %45 = ptrtoint i8* %24 to i64
  %46 = sub i64 %44, %45
  %47 = load i64, i64* %22, align 8
  %48 = add i64 %46, %47
  store i64 %48, i64* %22, align 8
  br label %49
49:
  %50 = phi i8* [ %24, %38 ], [ %54, %53 ]
  %51 = phi i8* [ %26, %38 ], [ %56, %53 ]
  %52 = icmp eq i8* %50, %31
  br i1 %52, label %57, label %53
53:
  %54 = getelementptr inbounds i8, i8* %50, i64 1
  %55 = load i8, i8* %50, align 1
  %56 = getelementptr inbounds i8, i8* %51, i64 1
  store i8 %55, i8* %51, align 1
  br label %49
57:
  %58 = phi i8* [ %26, %35 ], [ %51, %49 ]
  %59 = getelementptr inbounds %struct.row, %struct.row* %25, i64 1
  br label %23
60:
  ret void
}
define internal fastcc void @release_error_stream(%struct.error_stream* nocapture %0) unnamed_addr #2 {
  %2 = tail call fastcc zeroext i1 @has_duplicate(%struct.error_stream* %0) #11
  br i1 %2, label %3, label %7
3:
  %4 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  %5 = load i32, i32* %4, align 8
  %6 = tail call signext i32 @close(i32 signext %5) #12
  br label %7
7:
  %8 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  store i32 0, i32* %8, align 8
  %9 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 3
  store i8 0, i8* %9, align 1
  ret void
}
define internal fastcc i8* @allocate(i64 %0) unnamed_addr #2 {
  %2 = load i32, i32* @anonymous_mapping_flags, align 4
  %3 = tail call i8* @mmap(i8* null, i64 %0, i32 signext 3, i32 signext %2, i32 signext -1, i64 0) #12
  %4 = icmp eq i8* %3, inttoptr (i64 -1 to i8*)
  %5 = select i1 %4, i8* null, i8* %3
  ret i8* %5
}
declare i8* @mmap(i8*, i64, i32 signext, i32 signext, i32 signext, i64) local_unnamed_addr #4
define internal fastcc zeroext i1 @get_file_status(i32 signext %0, %struct.file_status* %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 0, i32 0, i64 1
  store i64 0, i64* %3, align 8
  %4 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 0, i32 0, i64 0
  store i64 0, i64* %4, align 8
  %5 = tail call signext i32 @fstat(i32 signext %0, %struct.file_status* %1) #12
  %6 = icmp eq i32 %5, 0
  ret i1 %6
}
declare signext i32 @fstat(i32 signext, %struct.file_status*) local_unnamed_addr #4
declare signext i32 @getuid() local_unnamed_addr #4
declare signext i32 @geteuid() local_unnamed_addr #4
declare signext i32 @getgid() local_unnamed_addr #4
declare signext i32 @getegid() local_unnamed_addr #4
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
declare i8* @getcwd(i8*, i64) #4
declare signext i32 @pthread_atfork(void ()*, void ()*, void ()*) local_unnamed_addr #4
define internal fastcc void @drain_unit(%struct.unit* %0, %struct.row* %1) unnamed_addr #7 {
  %3 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 3
  %4 = icmp ne %struct.row* %1, null
  %5 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 1, i64 0
  br label %6
6:
  %7 = phi i64 [ 0, %2 ], [ %20, %19 ]
  switch i64 %7, label %9 [
    i64 64, label %8
    i64 0, label %13
  ]
8:
  ret void
9:
  %10 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 0, i64 %7
  %11 = load volatile %struct.counter*, %struct.counter** %10, align 8
  %12 = icmp eq %struct.counter* %11, null
  br i1 %12, label %19, label %13
13:
  %14 = phi %struct.counter* [ %11, %9 ], [ %5, %6 ]
  br label %15
15:
  %16 = phi i64 [ %31, %30 ], [ 0, %13 ]
  %17 = load i64, i64* %3, align 8
  %18 = icmp ult i64 %16, %17
  br i1 %18, label %21, label %19
19:
  %20 = add nuw nsw i64 %7, 1
  br label %6
21:
  %22 = getelementptr inbounds %struct.counter, %struct.counter* %14, i64 %16
  %23 = tail call fastcc i64 @take_counter(%struct.counter* nonnull %22) #11
  %24 = icmp ne i64 %23, 0
  %25 = select i1 %4, i1 %24, i1 false
  br i1 %25, label %26, label %30
26:
  %27 = getelementptr inbounds %struct.row, %struct.row* %1, i64 %16, i32 0
  %28 = load i64, i64* %27, align 8
  %29 = add i64 %28, %23
  store i64 %29, i64* %27, align 8
  br label %30
30:
  %31 = add nuw i64 %16, 1
  br label %15
}
define internal fastcc i64 @take_counter(%struct.counter* %0) unnamed_addr #7 {
  %2 = getelementptr inbounds %struct.counter, %struct.counter* %0, i64 0, i32 0, i64 0
  br label %3
3:
  %4 = phi i1 [ false, %10 ], [ true, %1 ]
  %5 = phi i64 [ %12, %10 ], [ 0, %1 ]
  br i1 %4, label %7, label %6
6:
  ret i64 %5
7:
  %8 = load volatile i64, i64* %2, align 8
  %9 = icmp eq i64 %8, 0
  br i1 %9, label %6, label %10
10:
  %11 = atomicrmw xchg i64* %2, i64 0 monotonic, align 8
  %12 = add i64 %11, %5
  br label %3
}
define internal fastcc zeroext i1 @is_same_file(i32 signext %0, %struct.file_identity* nocapture readonly %1) unnamed_addr #2 {
  %3 = alloca %struct.file_status, align 8
  %4 = bitcast %struct.file_status* %3 to i8*
  %5 = call fastcc zeroext i1 @get_file_status(i32 signext %0, %struct.file_status* nonnull %3) #11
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
declare signext i32 @fcntl(i32 signext, i32 signext, ...) local_unnamed_addr #4
declare signext i32 @getpid() #4
define internal fastcc void @write_error_string(%struct.error_stream* nocapture readonly %0, i8* %1) unnamed_addr #2 {
  %3 = tail call fastcc i8* @skip_string(i8* %1) #11
  %4 = ptrtoint i8* %3 to i64
  %5 = ptrtoint i8* %1 to i64
  %6 = xor i64 %5, -1
  %7 = add i64 %4, %6
  tail call fastcc void @write_error(%struct.error_stream* %0, i8* %1, i64 %7) #11
  ret void
}
define internal fastcc void @write_error(%struct.error_stream* nocapture readonly %0, i8* %1, i64 %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 2
  %5 = load i8, i8* %4, align 4
  %6 = icmp eq i8 %5, 0
  br i1 %6, label %10, label %7
7:
  %8 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 0
  %9 = tail call fastcc zeroext i1 @is_same_file(i32 signext 2, %struct.file_identity* %8) #12
  br i1 %9, label %10, label %12
10:
  %11 = tail call fastcc zeroext i1 @write_without_signals(i32 signext 2, i8* %1, i64 %2) #11
  br label %23
12:
  %13 = tail call fastcc zeroext i1 @has_duplicate(%struct.error_stream* nonnull %0) #12
  br i1 %13, label %14, label %23
14:
  %15 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  %16 = load i32, i32* %15, align 8
  %17 = tail call fastcc zeroext i1 @write_without_signals(i32 signext %16, i8* %1, i64 %2) #12
  %18 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 3
  %19 = load i8, i8* %18, align 1
  %20 = icmp eq i8 %19, 0
  br i1 %20, label %23, label %21
21:
  %22 = tail call signext i32 @close(i32 signext %16) #12
  br label %23
23:
  ret void
}
define internal fastcc zeroext i1 @write_without_signals(i32 signext %0, i8* %1, i64 %2) unnamed_addr #2 {
  %4 = tail call fastcc zeroext i1 @write_all(i32 signext %0, i8* %1, i64 %2) #11
  ret i1 %4
}
define internal fastcc zeroext i1 @write_all(i32 signext %0, i8* %1, i64 %2) unnamed_addr #2 {
  br label %4
4:
  %5 = phi i8* [ %13, %11 ], [ %1, %3 ]
  %6 = phi i64 [ %14, %11 ], [ %2, %3 ]
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %24, label %8
8:
  %9 = tail call signext i32 @write(i32 signext %0, i8* %5, i64 %6) #12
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
  %18 = tail call i32* @__errno_location() #12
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
declare signext i32 @write(i32 signext, i8*, i64) local_unnamed_addr #4
define internal fastcc zeroext i1 @has_duplicate(%struct.error_stream* nocapture readonly %0) unnamed_addr #2 {
  %2 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  %3 = load i32, i32* %2, align 8
  %4 = icmp sgt i32 %3, 0
  br i1 %4, label %5, label %8
5:
  %6 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 0
  %7 = tail call fastcc zeroext i1 @is_same_file(i32 signext %3, %struct.file_identity* %6) #11
  br label %8
8:
  %9 = phi i1 [ false, %1 ], [ %7, %5 ]
  ret i1 %9
}
declare signext i32 @close(i32 signext) local_unnamed_addr #4
define internal fastcc signext i32 @open_table_file(i8* %0, i1 zeroext %1) unnamed_addr #3 {
  %3 = alloca i8*, align 8
  br i1 %1, label %4, label %11
4:
  %5 = bitcast i8** %3 to i8*
  store volatile i8* bitcast (i32 (i8*, i32)* @access to i8*), i8** %3, align 8
  %6 = load volatile i8*, i8** %3, align 8
  %7 = icmp eq i8* %6, null
  br i1 %7, label %11, label %8
8:
  %9 = tail call signext i32 @access(i8* %0, i32 signext 0) #12
  %10 = icmp eq i32 %9, 0
  br i1 %10, label %13, label %11
11:
  %12 = tail call signext i32 @creat(i8* %0, i32 signext 438) #12
  br label %13
13:
  %14 = phi i32 [ %12, %11 ], [ -17, %8 ]
  ret i32 %14
}
define internal fastcc %struct.row* @sort_rows(%struct.row* %0, i1 zeroext %1) unnamed_addr #8 {
  %3 = alloca %struct.row*, align 8
  %4 = getelementptr inbounds %struct.row, %struct.row* %0, i64 0, i32 1
  %5 = load %struct.row*, %struct.row** %4, align 8
  %6 = icmp eq %struct.row* %5, null
  br i1 %6, label %45, label %7
7:
  %8 = phi %struct.row* [ %14, %12 ], [ %0, %2 ]
  %9 = phi %struct.row* [ %8, %12 ], [ null, %2 ]
  %10 = phi %struct.row* [ %9, %12 ], [ null, %2 ]
  %11 = icmp eq %struct.row* %8, null
  br i1 %11, label %15, label %12
12:
  %13 = getelementptr inbounds %struct.row, %struct.row* %8, i64 0, i32 1
  %14 = load %struct.row*, %struct.row** %13, align 8
  store %struct.row* %10, %struct.row** %13, align 8
  br label %7
15:
  store %struct.row* null, %struct.row** %3, align 8
  %16 = tail call fastcc %struct.row* @sort_rows(%struct.row* %10, i1 zeroext %1) #11
  %17 = tail call fastcc %struct.row* @sort_rows(%struct.row* %9, i1 zeroext %1) #11
  br label %18
18:
  %19 = phi %struct.row* [ %17, %15 ], [ %40, %36 ]
  %20 = phi %struct.row** [ %3, %15 ], [ %41, %36 ]
  %21 = phi %struct.row* [ %16, %15 ], [ %42, %36 ]
  %22 = icmp eq %struct.row* %21, null
  br i1 %22, label %43, label %23
23:
  br i1 %1, label %24, label %33
24:
  %25 = getelementptr inbounds %struct.row, %struct.row* %21, i64 0, i32 0
  %26 = load i64, i64* %25, align 8
  %27 = getelementptr inbounds %struct.row, %struct.row* %19, i64 0, i32 0
  %28 = load i64, i64* %27, align 8
  %29 = icmp eq i64 %26, %28
  br i1 %29, label %33, label %30
30:
  %31 = icmp ugt i64 %26, %28
  %32 = zext i1 %31 to i32
  br label %36
33:
  %34 = tail call fastcc signext i32 @compare_keys(%struct.row* nonnull %21, %struct.row* %19, i32 signext 3) #11
  %35 = lshr i32 %34, 31
  br label %36
36:
  %37 = phi i32 [ %32, %30 ], [ %35, %33 ]
  %38 = icmp eq i32 %37, 0
  %39 = select i1 %38, %struct.row* %19, %struct.row* %21
  %40 = select i1 %38, %struct.row* %21, %struct.row* %19
  store %struct.row* %39, %struct.row** %20, align 8
  %41 = getelementptr inbounds %struct.row, %struct.row* %39, i64 0, i32 1
  %42 = load %struct.row*, %struct.row** %41, align 8
  br label %18
43:
  store %struct.row* %19, %struct.row** %20, align 8
  %44 = load %struct.row*, %struct.row** %3, align 8
  br label %45
45:
  %46 = phi %struct.row* [ %44, %43 ], [ %0, %2 ]
  ret %struct.row* %46
}
define internal fastcc signext i32 @compare_keys(%struct.row* nocapture readonly %0, %struct.row* nocapture readonly %1, i32 signext %2) unnamed_addr #5 {
  %4 = getelementptr inbounds %struct.row, %struct.row* %0, i64 0, i32 2
  %5 = load i8*, i8** %4, align 8
  %6 = getelementptr inbounds %struct.row, %struct.row* %1, i64 0, i32 2
  %7 = load i8*, i8** %6, align 8
  br label %8
8:
  %9 = phi i32 [ %2, %3 ], [ %21, %20 ]
  %10 = phi i8* [ %5, %3 ], [ %22, %20 ]
  %11 = phi i8* [ %7, %3 ], [ %23, %20 ]
  %12 = load i8, i8* %10, align 1
  %13 = load i8, i8* %11, align 1
  %14 = icmp eq i8 %12, %13
  br i1 %14, label %15, label %24
15:
  %16 = icmp eq i8 %12, 0
  br i1 %16, label %17, label %20
17:
  %18 = add nsw i32 %9, -1
  %19 = icmp eq i32 %18, 0
  br i1 %19, label %24, label %20
20:
  %21 = phi i32 [ %9, %15 ], [ %18, %17 ]
  %22 = getelementptr inbounds i8, i8* %10, i64 1
  %23 = getelementptr inbounds i8, i8* %11, i64 1
  br label %8
24:
  %25 = phi i8 [ 0, %17 ], [ %13, %8 ]
  %26 = zext i8 %12 to i32
  %27 = zext i8 %25 to i32
  %28 = sub nsw i32 %26, %27
  ret i32 %28
}
define internal fastcc nonnull i8* @append_decimal(i8* %0, i64 %1, i64 %2) unnamed_addr #9 {
  %4 = icmp ugt i64 %1, 9
  br i1 %4, label %5, label %9
5:
  %6 = udiv i64 %1, 10
  %7 = add nsw i64 %2, -1
  %8 = tail call fastcc i8* @append_decimal(i8* %0, i64 %6, i64 %7) #11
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
declare signext i32 @access(i8*, i32 signext) #4
declare signext i32 @creat(i8*, i32 signext) local_unnamed_addr #4
define internal fastcc nonnull i8* @append_process_id(i8* %0, i32 signext %1) unnamed_addr #2 {
  %3 = tail call fastcc signext i32 @get_process_id() #11
  %4 = zext i32 %3 to i64
  %5 = tail call fastcc i8* @append_decimal(i8* %0, i64 %4, i64 0) #11
  %6 = icmp ugt i32 %1, 1
  br i1 %6, label %7, label %11
7:
  %8 = tail call fastcc i8* @append_string(i8* nonnull %5, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.15, i64 0, i64 0)) #11
  %9 = zext i32 %1 to i64
  %10 = tail call fastcc i8* @append_decimal(i8* %8, i64 %9, i64 0) #11
  br label %11
11:
  %12 = phi i8* [ %10, %7 ], [ %5, %2 ]
  ret i8* %12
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
attributes #10 = { nounwind }
attributes #11 = { nounwind }
attributes #12 = { nounwind }
!4 = !{!"branch_weights", i32 1, i32 2000}
