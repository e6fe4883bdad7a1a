; Generated from count.c by `cargo xtask runtime`.
source_filename = "count.c"
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-unknown-linux-gnueabihf"
%struct.image = type { %struct.process*, %struct.unit* }
%struct.process = type { %struct.error_stream, %struct.row*, i32, i32, i32, i32, i8, i8, %struct.output_path }
%struct.error_stream = type { %struct.file_identity, i32, i8, i8 }
%struct.file_identity = type { [2 x i64] }
%struct.row = type { i64, %struct.row*, i8*, i8 }
%struct.output_path = type { [4096 x i8], [4144 x i8], i32, i32, i8, i8 }
%struct.unit = type { %union.anon, [0 x %struct.counter] }
%union.anon = type { %struct.anon, [304 x i8] }
%struct.anon = type { [64 x %struct.counter*], %struct.unit*, i8*, i32, i32 }
%struct.counter = type { [2 x i32] }
%struct.file_status = type { %struct.file_identity, [60 x i32] }
%struct.process_search = type { i8*, i8*, i8 }
%struct.image_info = type { i8*, i8* }
%struct.image_iteration = type { i1 (%struct.image_info*, i8*)*, i8*, i32, i8 }
%struct.loaded_image = type { i8*, i8*, %struct.program_header*, i16 }
%struct.program_header = type { i32, i32, i32, i32, i32, i32, [2 x i32] }
%struct.note = type { i32, i32, i32, [8 x i8], i32 }
@region_shards = internal global [4096 x i8] zeroinitializer, align 1
@image = global %struct.image zeroinitializer, align 4
@note_type = external local_unnamed_addr constant i32, align 4
@region_count = internal global i32 0, align 4
@anonymous_mapping_flags = external local_unnamed_addr constant i32, align 4
@.str.1 = private unnamed_addr constant [16 x i8] c"IRGRAFT_COUNTS=\00", align 1
@__environ = external local_unnamed_addr global i8**, align 4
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
define void @increment(%struct.unit* %0, i32 %1) local_unnamed_addr #0 {
  %3 = alloca i8, align 1
  %4 = ptrtoint i8* %3 to i32
  %5 = lshr i32 %4, 16
  %6 = mul i32 %5, -1640531535
  %7 = lshr i32 %6, 20
  %8 = getelementptr inbounds [4096 x i8], [4096 x i8]* @region_shards, i32 0, i32 %7
  %9 = load volatile i8, i8* %8, align 1
  %10 = zext i8 %9 to i32
  %11 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 0, i32 %10
  %12 = load volatile %struct.counter*, %struct.counter** %11, align 4
  %13 = icmp eq %struct.counter* %12, null
  br i1 %13, label %14, label %15, !prof !7
14:
  call fastcc void @increment_without_shard(%struct.unit* nonnull %0, i32 %1, i32 %7) #12
  br label %22
15:
  %16 = getelementptr inbounds %struct.counter, %struct.counter* %12, i32 %1, i32 0, i32 0
  %17 = atomicrmw add i32* %16, i32 1 monotonic, align 4
  %18 = icmp eq i32 %17, -1
  br i1 %18, label %19, label %22, !prof !7
19:
  %20 = getelementptr inbounds %struct.counter, %struct.counter* %12, i32 %1, i32 0, i32 1
  %21 = atomicrmw add i32* %20, i32 1 monotonic, align 4
  br label %22
22:
  ret void
}
define internal fastcc void @increment_without_shard(%struct.unit* %0, i32 %1, i32 %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 1, i32 0
  %5 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 3
  %6 = load i32, i32* %5, align 8
  %7 = icmp eq i32 %6, 0
  br i1 %7, label %37, label %8
8:
  %9 = getelementptr inbounds [4096 x i8], [4096 x i8]* @region_shards, i32 0, i32 %2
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
  %19 = zext i8 %18 to i32
  %20 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 0, i32 %19
  %21 = bitcast %struct.counter** %20 to i32*
  %22 = ptrtoint %struct.counter* %4 to i32
  %23 = cmpxchg volatile i32* %21, i32 0, i32 %22 monotonic monotonic, align 4
  %24 = extractvalue { i32, i1 } %23, 1
  br i1 %24, label %25, label %37
25:
  %26 = tail call i32* @__errno_location() #13
  %27 = load i32, i32* %26, align 4
  %28 = load i32, i32* %5, align 8
  %29 = shl i32 %28, 3
  %30 = tail call fastcc i8* @allocate(i32 %29) #13
  %31 = bitcast i8* %30 to %struct.counter*
  %32 = icmp eq i8* %30, null
  br i1 %32, label %34, label %33
33:
  store volatile %struct.counter* %31, %struct.counter** %20, align 4
  br label %34
34:
  %35 = phi %struct.counter* [ %31, %33 ], [ %4, %25 ]
  %36 = tail call i32* @__errno_location() #13
  store i32 %27, i32* %36, align 4
  br label %37
37:
  %38 = phi %struct.counter* [ %4, %3 ], [ %35, %34 ], [ %4, %17 ]
  %39 = getelementptr inbounds %struct.counter, %struct.counter* %38, i32 %1, i32 0, i32 0
  %40 = atomicrmw add i32* %39, i32 1 monotonic, align 4
  %41 = icmp eq i32 %40, -1
  br i1 %41, label %42, label %45, !prof !7
42:
  %43 = getelementptr inbounds %struct.counter, %struct.counter* %38, i32 %1, i32 0, i32 1
  %44 = atomicrmw add i32* %43, i32 1 monotonic, align 4
  br label %45
45:
  ret void
}
define void @load(%struct.unit* %0, i32 %1, i8* %2, i32 %3) local_unnamed_addr #3 {
  %5 = alloca i8*, align 4
  %6 = alloca %struct.file_status, align 8
  %7 = alloca %struct.process_search, align 4
  %8 = tail call i32* @__errno_location() #13
  %9 = load i32, i32* %8, align 4
  %10 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  %11 = icmp eq %struct.process* %10, null
  br i1 %11, label %12, label %114
12:
  %13 = bitcast %struct.process_search* %7 to i8*
  %14 = getelementptr inbounds %struct.process_search, %struct.process_search* %7, i32 0, i32 0
  store i8* null, i8** %14, align 4
  %15 = getelementptr inbounds %struct.process_search, %struct.process_search* %7, i32 0, i32 1
  store i8* null, i8** %15, align 4
  %16 = getelementptr inbounds %struct.process_search, %struct.process_search* %7, i32 0, i32 2
  store i8 0, i8* %16, align 4
  %17 = load i32, i32* @note_type, align 4
  call fastcc void @visit_images(i32 %17, i1 (%struct.image_info*, i8*)* nonnull @check_process, i8* nonnull %13) #13
  %18 = load i8*, i8** %14, align 4
  %19 = icmp eq i8* %18, null
  br i1 %19, label %21, label %20
20:
  store i8* %18, i8** bitcast (%struct.image* @image to i8**), align 4
  br label %24
21:
  %22 = call fastcc i8* @allocate(i32 8304) #13
  store i8* %22, i8** bitcast (%struct.image* @image to i8**), align 4
  %23 = icmp eq i8* %22, null
  br i1 %23, label %151, label %24
24:
  %25 = phi i8* [ %18, %20 ], [ %22, %21 ]
  %26 = getelementptr inbounds i8, i8* %25, i32 44
  %27 = load i8, i8* %26, align 4
  %28 = icmp eq i8 %27, 0
  br i1 %28, label %29, label %111
29:
  store i8 1, i8* %26, align 4
  %30 = bitcast %struct.file_status* %6 to i8*
  %31 = getelementptr inbounds i8, i8* %25, i32 20
  %32 = load i8, i8* %31, align 4
  %33 = icmp eq i8 %32, 0
  br i1 %33, label %34, label %44
34:
  %35 = call fastcc zeroext i1 @get_file_status(i32 2, %struct.file_status* nonnull %6) #13
  br i1 %35, label %36, label %44
36:
  %37 = getelementptr inbounds %struct.file_status, %struct.file_status* %6, i32 0, i32 0, i32 0, i32 0
  %38 = load i64, i64* %37, align 8
  %39 = bitcast i8* %25 to i64*
  store i64 %38, i64* %39, align 8
  %40 = getelementptr inbounds %struct.file_status, %struct.file_status* %6, i32 0, i32 0, i32 0, i32 1
  %41 = load i64, i64* %40, align 8
  %42 = getelementptr inbounds i8, i8* %25, i32 8
  %43 = bitcast i8* %42 to i64*
  store i64 %41, i64* %43, align 8
  br label %44
44:
  store i8 1, i8* %31, align 4
  %45 = call i32 @getuid() #13
  %46 = call i32 @geteuid() #13
  %47 = icmp eq i32 %45, %46
  br i1 %47, label %48, label %111
48:
  %49 = call i32 @getgid() #13
  %50 = call i32 @getegid() #13
  %51 = icmp eq i32 %49, %50
  br i1 %51, label %52, label %111
52:
  %53 = load i8**, i8*** @__environ, align 4
  br label %54
54:
  %55 = phi i8** [ %53, %52 ], [ %63, %60 ]
  %56 = icmp eq i8** %55, null
  br i1 %56, label %111, label %57
57:
  %58 = load i8*, i8** %55, align 4
  %59 = icmp eq i8* %58, null
  br i1 %59, label %111, label %60
60:
  %61 = call fastcc i8* @strip_prefix(i8* nonnull %58, i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.1, i32 0, i32 0)) #13
  %62 = icmp eq i8* %61, null
  %63 = getelementptr inbounds i8*, i8** %55, i32 1
  br i1 %62, label %54, label %64
64:
  %65 = load i8, i8* %61, align 1
  %66 = icmp eq i8 %65, 0
  br i1 %66, label %111, label %67
67:
  %68 = getelementptr inbounds i8, i8* %25, i32 48
  %69 = icmp eq i8 %65, 47
  br i1 %69, label %80, label %70
70:
  %71 = bitcast i8** %5 to i8*
  store volatile i8* bitcast (i8* (i8*, i32)* @getcwd to i8*), i8** %5, align 4
  %72 = load volatile i8*, i8** %5, align 4
  %73 = icmp eq i8* %72, null
  br i1 %73, label %80, label %74
74:
  %75 = call i8* @getcwd(i8* nonnull %68, i32 4094) #13
  %76 = icmp eq i8* %75, null
  br i1 %76, label %80, label %77
77:
  %78 = call fastcc i8* @skip_string(i8* nonnull %68) #13
  %79 = getelementptr inbounds i8, i8* %78, i32 -1
  store i8 47, i8* %79, align 1
  br label %80
80:
  %81 = phi i8* [ %68, %67 ], [ %78, %77 ], [ %68, %74 ], [ %68, %70 ]
  %82 = ptrtoint i8* %81 to i32
  %83 = ptrtoint i8* %68 to i32
  %84 = sub i32 %82, %83
  %85 = getelementptr inbounds i8, i8* %25, i32 8288
  %86 = bitcast i8* %85 to i32*
  store i32 %84, i32* %86, align 4
  %87 = call fastcc i32 @get_process_id() #13
  %88 = getelementptr inbounds i8, i8* %25, i32 8292
  %89 = bitcast i8* %88 to i32*
  store i32 %87, i32* %89, align 4
  %90 = call fastcc i8* @strip_prefix(i8* nonnull %61, i8* getelementptr inbounds ([6 x i8], [6 x i8]* @.str.2, i32 0, i32 0)) #13
  %91 = icmp eq i8* %90, null
  br i1 %91, label %95, label %92
92:
  %93 = call fastcc i8* @strip_prefix(i8* nonnull %61, i8* getelementptr inbounds ([10 x i8], [10 x i8]* @.str.3, i32 0, i32 0)) #13
  %94 = icmp eq i8* %93, null
  br label %95
95:
  %96 = phi i1 [ false, %80 ], [ %94, %92 ]
  %97 = getelementptr inbounds i8, i8* %25, i32 8296
  %98 = zext i1 %96 to i8
  store i8 %98, i8* %97, align 4
  %99 = call fastcc i8* @skip_string(i8* nonnull %61) #13
  %100 = ptrtoint i8* %99 to i32
  %101 = ptrtoint i8* %61 to i32
  %102 = sub i32 %100, %101
  %103 = getelementptr inbounds i8, i8* %25, i32 4144
  %104 = ptrtoint i8* %103 to i32
  %105 = sub i32 %104, %82
  %106 = icmp sgt i32 %102, %105
  %107 = getelementptr inbounds i8, i8* %25, i32 8297
  %108 = zext i1 %106 to i8
  store i8 %108, i8* %107, align 1
  %109 = select i1 %106, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.4, i32 0, i32 0), i8* %61
  %110 = call fastcc i8* @append_string(i8* nonnull %81, i8* %109) #13
  call fastcc void @visit_images(i32 %17, i1 (%struct.image_info*, i8*)* nonnull @keep_own_image_loaded, i8* null) #13
  br label %111
111:
  %112 = call i32 @pthread_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork) #13
  %113 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  br label %114
114:
  %115 = phi %struct.process* [ %113, %111 ], [ %10, %4 ]
  %116 = getelementptr inbounds %struct.process, %struct.process* %115, i32 0, i32 4
  %117 = load i32, i32* %116, align 4
  %118 = add i32 %117, 1
  store i32 %118, i32* %116, align 4
  %119 = icmp eq i32 %117, 0
  br i1 %119, label %120, label %145
120:
  %121 = getelementptr inbounds %struct.process, %struct.process* %115, i32 0, i32 8, i32 0, i32 0
  %122 = load i8, i8* %121, align 8
  %123 = icmp eq i8 %122, 0
  br i1 %123, label %124, label %145
124:
  %125 = getelementptr inbounds %struct.process, %struct.process* %115, i32 0, i32 0, i32 1
  %126 = load i32, i32* %125, align 8
  %127 = icmp sgt i32 %126, 0
  br i1 %127, label %145, label %128
128:
  %129 = getelementptr inbounds %struct.process, %struct.process* %115, i32 0, i32 0, i32 0
  %130 = call fastcc zeroext i1 @is_same_file(i32 2, %struct.file_identity* %129) #13
  br i1 %130, label %131, label %145
131:
  %132 = phi i32 [ %138, %142 ], [ -1, %128 ]
  %133 = phi i32 [ %143, %142 ], [ 512, %128 ]
  %134 = icmp ugt i32 %133, 2
  %135 = icmp slt i32 %132, 0
  %136 = select i1 %134, i1 %135, i1 false
  br i1 %136, label %137, label %144
137:
  %138 = call i32 (i32, i32, ...) @fcntl(i32 2, i32 0, i32 %133) #13
  %139 = icmp sgt i32 %138, -1
  br i1 %139, label %140, label %142
140:
  %141 = call i32 (i32, i32, ...) @fcntl(i32 %138, i32 2, i32 1) #13
  br label %142
142:
  %143 = lshr i32 %133, 1
  br label %131
144:
  store i32 %132, i32* %125, align 8
  br label %145
145:
  %146 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 2
  store i8* %2, i8** %146, align 4
  %147 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 4
  store i32 %3, i32* %147, align 4
  %148 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 3
  store i32 %1, i32* %148, align 8
  %149 = load %struct.unit*, %struct.unit** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 1), align 4
  %150 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 1
  store %struct.unit* %149, %struct.unit** %150, align 8
  store %struct.unit* %0, %struct.unit** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 1), align 4
  br label %151
151:
  %152 = call i32* @__errno_location() #13
  store i32 %9, i32* %152, align 4
  ret void
}
declare i32* @__errno_location() local_unnamed_addr #4
define internal void @handle_fork() #3 {
  %1 = tail call i32* @__errno_location() #13
  %2 = load i32, i32* %1, align 4
  br label %3
3:
  %4 = phi %struct.unit** [ getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 1), %0 ], [ %12, %11 ]
  %5 = load %struct.unit*, %struct.unit** %4, align 4
  %6 = icmp eq %struct.unit* %5, null
  br i1 %6, label %7, label %11
7:
  %8 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  %9 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 0
  tail call fastcc void @release_error_stream(%struct.error_stream* %9) #13
  %10 = tail call i32* @__errno_location() #13
  store i32 %2, i32* %10, align 4
  ret void
11:
  tail call fastcc void @drain_unit(%struct.unit* nonnull %5, %struct.row* null) #12
  %12 = getelementptr inbounds %struct.unit, %struct.unit* %5, i32 0, i32 0, i32 0, i32 1
  br label %3
}
define void @unload(%struct.unit* %0) local_unnamed_addr #3 {
  %2 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 3
  %3 = load i32, i32* %2, align 8
  %4 = icmp eq i32 %3, 0
  br i1 %4, label %205, label %5
5:
  %6 = tail call i32* @__errno_location() #13
  %7 = load i32, i32* %6, align 4
  %8 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  %9 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 5
  %10 = load i32, i32* %9, align 8
  %11 = tail call fastcc i32 @get_process_id() #12
  %12 = icmp eq i32 %10, %11
  br i1 %12, label %17, label %13
13:
  %14 = tail call fastcc i32 @get_process_id() #12
  store i32 %14, i32* %9, align 8
  %15 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 1
  store %struct.row* null, %struct.row** %15, align 8
  %16 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 7
  store i8 0, i8* %16, align 1
  br label %17
17:
  tail call fastcc void @collect_unit(%struct.process* nonnull %8, %struct.unit* nonnull %0, i1 zeroext true) #12
  %18 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 4
  %19 = load i32, i32* %18, align 4
  %20 = add i32 %19, -1
  store i32 %20, i32* %18, align 4
  %21 = icmp eq i32 %20, 0
  br i1 %21, label %22, label %203
22:
  %23 = load i32, i32* @note_type, align 4
  %24 = bitcast %struct.process* %8 to i8*
  tail call fastcc void @visit_images(i32 %23, i1 (%struct.image_info*, i8*)* nonnull @collect_image, i8* %24) #12
  %25 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 1
  %26 = load %struct.row*, %struct.row** %25, align 8
  %27 = icmp eq %struct.row* %26, null
  br i1 %27, label %201, label %28
28:
  %29 = tail call fastcc %struct.row* @sort_rows(%struct.row* nonnull %26, i1 zeroext false) #13
  br label %30
30:
  %31 = phi %struct.row* [ %29, %28 ], [ %36, %54 ]
  %32 = getelementptr inbounds %struct.row, %struct.row* %31, i32 0, i32 1
  %33 = getelementptr inbounds %struct.row, %struct.row* %31, i32 0, i32 0
  %34 = load %struct.row*, %struct.row** %32, align 8
  br label %35
35:
  %36 = phi %struct.row* [ %34, %30 ], [ %47, %41 ]
  %37 = icmp eq %struct.row* %36, null
  br i1 %37, label %55, label %38
38:
  %39 = tail call fastcc i32 @compare_keys(%struct.row* nonnull %31, %struct.row* nonnull %36, i32 3) #13
  %40 = icmp eq i32 %39, 0
  br i1 %40, label %41, label %48
41:
  %42 = getelementptr inbounds %struct.row, %struct.row* %36, i32 0, i32 0
  %43 = load i64, i64* %42, align 8
  %44 = load i64, i64* %33, align 8
  %45 = add i64 %44, %43
  store i64 %45, i64* %33, align 8
  %46 = getelementptr inbounds %struct.row, %struct.row* %36, i32 0, i32 1
  %47 = load %struct.row*, %struct.row** %46, align 8
  store %struct.row* %47, %struct.row** %32, align 8
  br label %35
48:
  %49 = tail call fastcc i32 @compare_keys(%struct.row* nonnull %31, %struct.row* nonnull %36, i32 1) #13
  %50 = icmp eq i32 %49, 0
  br i1 %50, label %51, label %54
51:
  %52 = getelementptr inbounds %struct.row, %struct.row* %36, i32 0, i32 3
  store i8 1, i8* %52, align 8
  %53 = getelementptr inbounds %struct.row, %struct.row* %31, i32 0, i32 3
  store i8 1, i8* %53, align 8
  br label %54
54:
  br label %30
55:
  %56 = tail call fastcc %struct.row* @sort_rows(%struct.row* %29, i1 zeroext true) #13
  store %struct.row* %56, %struct.row** %25, align 8
  %57 = getelementptr inbounds %struct.row, %struct.row* %56, i32 0, i32 0
  %58 = load i64, i64* %57, align 8
  %59 = icmp eq i64 %58, 0
  br i1 %59, label %201, label %60
60:
  %61 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 2
  %62 = load i32, i32* %61, align 4
  %63 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 3
  %64 = load i32, i32* %63, align 8
  %65 = mul i32 %62, 28
  %66 = add i32 %65, 28
  %67 = add i32 %66, %64
  %68 = tail call fastcc i8* @allocate(i32 %67) #13
  %69 = icmp eq i8* %68, null
  br i1 %69, label %103, label %70
70:
  %71 = tail call fastcc i8* @append_string(i8* nonnull %68, i8* getelementptr inbounds ([24 x i8], [24 x i8]* @.str.9, i32 0, i32 0)) #13
  br label %72
72:
  %73 = phi i8* [ %71, %70 ], [ %100, %98 ]
  %74 = phi %struct.row* [ %56, %70 ], [ %102, %98 ]
  %75 = icmp eq %struct.row* %74, null
  br i1 %75, label %105, label %76
76:
  %77 = getelementptr inbounds %struct.row, %struct.row* %74, i32 0, i32 0
  %78 = load i64, i64* %77, align 8
  %79 = icmp eq i64 %78, 0
  br i1 %79, label %105, label %80
80:
  %81 = tail call fastcc i8* @append_decimal(i8* %73, i64 %78, i32 12) #13
  %82 = tail call fastcc i8* @append_string(i8* nonnull %81, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.10, i32 0, i32 0)) #13
  %83 = getelementptr inbounds %struct.row, %struct.row* %74, i32 0, i32 2
  %84 = load i8*, i8** %83, align 4
  %85 = tail call fastcc i8* @append_string(i8* %82, i8* %84) #13
  %86 = load i8*, i8** %83, align 4
  %87 = tail call fastcc i8* @skip_string(i8* %86) #13
  %88 = getelementptr inbounds %struct.row, %struct.row* %74, i32 0, i32 3
  %89 = load i8, i8* %88, align 8
  %90 = icmp eq i8 %89, 0
  br i1 %90, label %98, label %91
91:
  %92 = load i8, i8* %87, align 1
  %93 = icmp eq i8 %92, 0
  br i1 %93, label %98, label %94
94:
  %95 = tail call fastcc i8* @append_string(i8* %85, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.11, i32 0, i32 0)) #13
  %96 = tail call fastcc i8* @append_string(i8* %95, i8* nonnull %87) #13
  %97 = tail call fastcc i8* @append_string(i8* %96, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.12, i32 0, i32 0)) #13
  br label %98
98:
  %99 = phi i8* [ %97, %94 ], [ %85, %91 ], [ %85, %80 ]
  %100 = getelementptr inbounds i8, i8* %99, i32 1
  store i8 10, i8* %99, align 1
  %101 = getelementptr inbounds %struct.row, %struct.row* %74, i32 0, i32 1
  %102 = load %struct.row*, %struct.row** %101, align 8
  br label %72
103:
  %104 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 0
  tail call fastcc void @write_error_string(%struct.error_stream* %104, i8* getelementptr inbounds ([44 x i8], [44 x i8]* @.str.6, i32 0, i32 0)) #13
  br label %201
105:
  %106 = ptrtoint i8* %73 to i32
  %107 = ptrtoint i8* %68 to i32
  %108 = sub i32 %106, %107
  %109 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 0, i32 0
  %110 = load i8, i8* %109, align 4
  %111 = icmp eq i8 %110, 0
  br i1 %111, label %192, label %112
112:
  %113 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 7
  %114 = load i8, i8* %113, align 1
  %115 = icmp eq i8 %114, 0
  %116 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 1, i32 0
  br i1 %115, label %119, label %117
117:
  %118 = tail call fastcc i32 @open_table_file(i8* nonnull %116, i1 zeroext false) #13
  br label %184
119:
  %120 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 5
  %121 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 2
  %122 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 1, i32 4096
  %123 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 4
  %124 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 3
  br label %125
125:
  %126 = phi i32 [ 0, %119 ], [ %183, %181 ]
  %127 = phi i32 [ -17, %119 ], [ %182, %181 ]
  %128 = icmp eq i32 %127, -17
  %129 = icmp ult i32 %126, 10000
  %130 = select i1 %128, i1 %129, i1 false
  br i1 %130, label %131, label %184
131:
  %132 = phi i1 [ %154, %153 ], [ false, %125 ]
  %133 = phi i8* [ %155, %153 ], [ %116, %125 ]
  %134 = phi i32 [ %159, %153 ], [ 0, %125 ]
  %135 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 0, i32 %134
  %136 = load i8, i8* %135, align 1
  %137 = icmp eq i8 %136, 0
  br i1 %137, label %141, label %138
138:
  %139 = load i8, i8* %120, align 1
  %140 = icmp eq i8 %139, 0
  br i1 %140, label %142, label %141
141:
  store i8 0, i8* %133, align 1
  br i1 %132, label %175, label %160
142:
  %143 = load i32, i32* %121, align 4
  %144 = icmp ult i32 %134, %143
  br i1 %144, label %151, label %145
145:
  %146 = tail call fastcc i8* @strip_prefix(i8* nonnull %135, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.13, i32 0, i32 0)) #13
  %147 = icmp eq i8* %146, null
  br i1 %147, label %151, label %148
148:
  %149 = tail call fastcc i8* @append_process_id(i8* nonnull %133, i32 %126) #13
  %150 = add i32 %134, 1
  br label %153
151:
  %152 = getelementptr inbounds i8, i8* %133, i32 1
  store i8 %136, i8* %133, align 1
  br label %153
153:
  %154 = phi i1 [ true, %148 ], [ %132, %151 ]
  %155 = phi i8* [ %149, %148 ], [ %152, %151 ]
  %156 = phi i32 [ %150, %148 ], [ %134, %151 ]
  %157 = icmp uge i8* %155, %122
  %158 = zext i1 %157 to i8
  store i8 %158, i8* %120, align 1
  %159 = add i32 %156, 1
  br label %131
160:
  %161 = load i8, i8* %123, align 4
  %162 = icmp eq i8 %161, 0
  br i1 %162, label %163, label %175
163:
  %164 = load i8, i8* %120, align 1
  %165 = icmp eq i8 %164, 0
  br i1 %165, label %166, label %181
166:
  %167 = icmp eq i32 %126, 0
  br i1 %167, label %168, label %172
168:
  %169 = tail call fastcc i32 @get_process_id() #13
  %170 = load i32, i32* %124, align 4
  %171 = icmp eq i32 %169, %170
  br i1 %171, label %175, label %172
172:
  %173 = tail call fastcc i8* @append_string(i8* nonnull %133, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.14, i32 0, i32 0)) #13
  %174 = tail call fastcc i8* @append_process_id(i8* %173, i32 %126) #13
  br label %175
175:
  %176 = phi i1 [ false, %168 ], [ true, %141 ], [ false, %160 ], [ true, %172 ]
  %177 = load i8, i8* %120, align 1
  %178 = icmp eq i8 %177, 0
  br i1 %178, label %179, label %181
179:
  %180 = tail call fastcc i32 @open_table_file(i8* nonnull %116, i1 zeroext %176) #13
  br label %181
181:
  %182 = phi i32 [ %180, %179 ], [ -1, %175 ], [ -1, %163 ]
  %183 = add nuw nsw i32 %126, 1
  br label %125
184:
  %185 = phi i32 [ %118, %117 ], [ %127, %125 ]
  %186 = icmp sgt i32 %185, -1
  br i1 %186, label %187, label %190
187:
  %188 = tail call fastcc zeroext i1 @write_without_signals(i32 %185, i8* nonnull %68, i32 %108) #13
  %189 = tail call i32 @close(i32 %185) #13
  br i1 %188, label %195, label %190
190:
  %191 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 0
  tail call fastcc void @write_error_string(%struct.error_stream* %191, i8* getelementptr inbounds ([25 x i8], [25 x i8]* @.str.7, i32 0, i32 0)) #13
  tail call fastcc void @write_error_string(%struct.error_stream* %191, i8* nonnull %116) #13
  tail call fastcc void @write_error_string(%struct.error_stream* %191, i8* getelementptr inbounds ([21 x i8], [21 x i8]* @.str.8, i32 0, i32 0)) #13
  br label %192
192:
  %193 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 0
  tail call fastcc void @write_error(%struct.error_stream* %193, i8* nonnull %68, i32 %108) #13
  %194 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 7
  store i8 0, i8* %194, align 1
  br label %200
195:
  %196 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 4
  %197 = load i8, i8* %196, align 4
  %198 = icmp eq i8 %197, 0
  %199 = xor i8 %197, 1
  store i8 %199, i8* %113, align 1
  br i1 %198, label %201, label %200
200:
  store %struct.row* null, %struct.row** %25, align 8
  br label %201
201:
  %202 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 0
  tail call fastcc void @release_error_stream(%struct.error_stream* %202) #12
  br label %203
203:
  %204 = tail call i32* @__errno_location() #13
  store i32 %7, i32* %204, align 4
  br label %205
205:
  ret void
}
define internal fastcc i32 @get_process_id() unnamed_addr #3 {
  %1 = alloca i8*, align 4
  %2 = bitcast i8** %1 to i8*
  store volatile i8* bitcast (i32 ()* @getpid to i8*), i8** %1, align 4
  %3 = load volatile i8*, i8** %1, align 4
  %4 = icmp eq i8* %3, null
  br i1 %4, label %7, label %5
5:
  %6 = tail call i32 @getpid() #13
  br label %7
7:
  %8 = phi i32 [ %6, %5 ], [ 0, %0 ]
  ret i32 %8
}
define internal fastcc void @collect_unit(%struct.process* nocapture %0, %struct.unit* %1, i1 zeroext %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.unit, %struct.unit* %1, i32 0, i32 0, i32 0, i32 3
  %5 = load i32, i32* %4, align 8
  %6 = mul i32 %5, 24
  %7 = getelementptr inbounds %struct.unit, %struct.unit* %1, i32 0, i32 0, i32 0, i32 4
  %8 = load i32, i32* %7, align 4
  %9 = add i32 %6, %8
  %10 = tail call fastcc i8* @allocate(i32 %9) #12
  %11 = bitcast i8* %10 to %struct.row*
  %12 = icmp eq i8* %10, null
  br i1 %12, label %13, label %15
13:
  %14 = getelementptr inbounds %struct.process, %struct.process* %0, i32 0, i32 0
  tail call fastcc void @write_error_string(%struct.error_stream* %14, i8* getelementptr inbounds ([49 x i8], [49 x i8]* @.str.5, i32 0, i32 0)) #12
  br label %62
15:
  tail call fastcc void @drain_unit(%struct.unit* nonnull %1, %struct.row* nonnull %11) #12
  %16 = load i32, i32* %4, align 8
  %17 = getelementptr inbounds %struct.row, %struct.row* %11, i32 %16
  %18 = bitcast %struct.row* %17 to i8*
  %19 = getelementptr inbounds %struct.unit, %struct.unit* %1, i32 0, i32 0, i32 0, i32 2
  %20 = load i8*, i8** %19, align 4
  %21 = getelementptr inbounds %struct.process, %struct.process* %0, i32 0, i32 1
  %22 = getelementptr inbounds %struct.process, %struct.process* %0, i32 0, i32 2
  %23 = getelementptr inbounds %struct.process, %struct.process* %0, i32 0, i32 3
  br label %24
24:
  %25 = phi i8* [ %20, %15 ], [ %32, %59 ]
  %26 = phi %struct.row* [ %11, %15 ], [ %61, %59 ]
  %27 = phi i8* [ %18, %15 ], [ %60, %59 ]
  %28 = icmp eq %struct.row* %26, %17
  br i1 %28, label %62, label %29
29:
  %30 = tail call fastcc i8* @skip_string(i8* %25) #12
  %31 = tail call fastcc i8* @skip_string(i8* nonnull %30) #12
  %32 = tail call fastcc i8* @skip_string(i8* nonnull %31) #12
  %33 = getelementptr inbounds %struct.row, %struct.row* %26, i32 0, i32 0
  %34 = load i64, i64* %33, align 8
  %35 = icmp eq i64 %34, 0
  br i1 %35, label %36, label %40
36:
  br i1 %2, label %37, label %59
37:
  %38 = load i8, i8* %30, align 1
  %39 = icmp eq i8 %38, 0
  br i1 %39, label %59, label %40
40:
  %41 = getelementptr inbounds %struct.row, %struct.row* %26, i32 0, i32 2
  store i8* %27, i8** %41, align 4
  %42 = load %struct.row*, %struct.row** %21, align 8
  %43 = getelementptr inbounds %struct.row, %struct.row* %26, i32 0, i32 1
  store %struct.row* %42, %struct.row** %43, align 8
  store %struct.row* %26, %struct.row** %21, align 8
  %44 = load i32, i32* %22, align 4
  %45 = add i32 %44, 1
  store i32 %45, i32* %22, align 4
  %46 = ptrtoint i8* %32 to i32
  %47 = ptrtoint i8* %25 to i32
  %48 = sub i32 %46, %47
  %49 = load i32, i32* %23, align 8
  %50 = add i32 %48, %49
  store i32 %50, i32* %23, align 8
  br label %51
51:
  %52 = phi i8* [ %25, %40 ], [ %56, %55 ]
  %53 = phi i8* [ %27, %40 ], [ %58, %55 ]
  %54 = icmp eq i8* %52, %32
  br i1 %54, label %59, label %55
55:
  %56 = getelementptr inbounds i8, i8* %52, i32 1
  %57 = load i8, i8* %52, align 1
  %58 = getelementptr inbounds i8, i8* %53, i32 1
  store i8 %57, i8* %53, align 1
  br label %51
59:
  %60 = phi i8* [ %27, %37 ], [ %27, %36 ], [ %53, %51 ]
  %61 = getelementptr inbounds %struct.row, %struct.row* %26, i32 1
  br label %24
62:
  ret void
}
define internal fastcc void @visit_images(i32 %0, i1 (%struct.image_info*, i8*)* %1, i8* %2) unnamed_addr #2 {
  %4 = alloca i8*, align 4
  %5 = alloca %struct.image_iteration, align 4
  %6 = bitcast %struct.image_iteration* %5 to i8*
  %7 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %5, i32 0, i32 0
  store i1 (%struct.image_info*, i8*)* %1, i1 (%struct.image_info*, i8*)** %7, align 4
  %8 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %5, i32 0, i32 1
  store i8* %2, i8** %8, align 4
  %9 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %5, i32 0, i32 2
  store i32 %0, i32* %9, align 4
  %10 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %5, i32 0, i32 3
  store i8 0, i8* %10, align 4
  %11 = bitcast i8** %4 to i8*
  store volatile i8* bitcast (i32 (i32 (%struct.loaded_image*, i32, i8*)*, i8*)* @dl_iterate_phdr to i8*), i8** %4, align 4
  %12 = load volatile i8*, i8** %4, align 4
  %13 = icmp eq i8* %12, null
  br i1 %13, label %16, label %14
14:
  %15 = call i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i32, i8*)* nonnull @visit_loaded_image, i8* nonnull %6) #13
  br label %16
16:
  ret void
}
define internal zeroext i1 @collect_image(%struct.image_info* nocapture readonly %0, i8* nocapture %1) #3 {
  %3 = bitcast %struct.image_info* %0 to %struct.image**
  %4 = load %struct.image*, %struct.image** %3, align 4
  %5 = getelementptr inbounds %struct.image, %struct.image* %4, i32 0, i32 1
  %6 = bitcast i8* %1 to %struct.process*
  br label %7
7:
  %8 = phi %struct.unit** [ %5, %2 ], [ %13, %12 ]
  %9 = load %struct.unit*, %struct.unit** %8, align 4
  %10 = icmp eq %struct.unit* %9, null
  br i1 %10, label %11, label %12
11:
  ret i1 false
12:
  tail call fastcc void @collect_unit(%struct.process* %6, %struct.unit* nonnull %9, i1 zeroext false) #12
  %13 = getelementptr inbounds %struct.unit, %struct.unit* %9, i32 0, i32 0, i32 0, i32 1
  br label %7
}
define internal fastcc void @release_error_stream(%struct.error_stream* nocapture %0) unnamed_addr #2 {
  %2 = tail call fastcc zeroext i1 @has_duplicate(%struct.error_stream* %0) #12
  br i1 %2, label %3, label %7
3:
  %4 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i32 0, i32 1
  %5 = load i32, i32* %4, align 8
  %6 = tail call i32 @close(i32 %5) #13
  br label %7
7:
  %8 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i32 0, i32 1
  store i32 0, i32* %8, align 8
  %9 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i32 0, i32 3
  store i8 0, i8* %9, align 1
  ret void
}
define internal fastcc i8* @allocate(i32 %0) unnamed_addr #2 {
  %2 = load i32, i32* @anonymous_mapping_flags, align 4
  %3 = tail call i8* @mmap(i8* null, i32 %0, i32 3, i32 %2, i32 -1, i32 0, i32 0, i32 0) #13
  %4 = icmp eq i8* %3, inttoptr (i32 -1 to i8*)
  %5 = select i1 %4, i8* null, i8* %3
  ret i8* %5
}
declare i8* @mmap(i8*, i32, i32, i32, i32, i32, i32, i32) local_unnamed_addr #4
define internal zeroext i1 @check_process(%struct.image_info* nocapture readonly %0, i8* nocapture %1) #5 {
  %3 = getelementptr inbounds i8, i8* %1, i32 8
  %4 = load i8, i8* %3, align 4
  %5 = icmp eq i8 %4, 0
  br i1 %5, label %6, label %11
6:
  %7 = getelementptr inbounds %struct.image_info, %struct.image_info* %0, i32 0, i32 1
  %8 = load i8*, i8** %7, align 4
  %9 = getelementptr inbounds i8, i8* %1, i32 4
  %10 = bitcast i8* %9 to i8**
  store i8* %8, i8** %10, align 4
  br label %11
11:
  store i8 1, i8* %3, align 4
  %12 = bitcast %struct.image_info* %0 to i8***
  %13 = load i8**, i8*** %12, align 4
  %14 = load i8*, i8** %13, align 4
  %15 = bitcast i8* %1 to i8**
  store i8* %14, i8** %15, align 4
  %16 = icmp ne i8* %14, null
  ret i1 %16
}
define internal zeroext i1 @keep_own_image_loaded(%struct.image_info* nocapture readonly %0, i8* nocapture readnone %1) #3 {
  %3 = alloca i8*, align 4
  %4 = getelementptr inbounds %struct.image_info, %struct.image_info* %0, i32 0, i32 0
  %5 = load i8*, i8** %4, align 4
  %6 = icmp eq i8* %5, bitcast (%struct.image* @image to i8*)
  br i1 %6, label %7, label %18
7:
  %8 = getelementptr inbounds %struct.image_info, %struct.image_info* %0, i32 0, i32 1
  %9 = load i8*, i8** %8, align 4
  %10 = icmp eq i8* %9, null
  br i1 %10, label %18, label %11
11:
  %12 = bitcast i8** %3 to i8*
  store volatile i8* bitcast (i8* (i8*, i32)* @dlopen to i8*), i8** %3, align 4
  %13 = load volatile i8*, i8** %3, align 4
  %14 = icmp eq i8* %13, null
  br i1 %14, label %18, label %15
15:
  %16 = tail call i8* @dlopen(i8* nonnull %9, i32 1) #13
  %17 = load i8*, i8** %4, align 4
  br label %18
18:
  %19 = phi i8* [ %17, %15 ], [ bitcast (%struct.image* @image to i8*), %11 ], [ bitcast (%struct.image* @image to i8*), %7 ], [ %5, %2 ]
  %20 = icmp eq i8* %19, bitcast (%struct.image* @image to i8*)
  ret i1 %20
}
define internal fastcc zeroext i1 @get_file_status(i32 %0, %struct.file_status* %1) unnamed_addr #2 {
  %3 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i32 0, i32 0, i32 0, i32 1
  store i64 0, i64* %3, align 8
  %4 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i32 0, i32 0, i32 0, i32 0
  store i64 0, i64* %4, align 8
  %5 = tail call i32 @fstat(i32 %0, %struct.file_status* %1) #13
  %6 = icmp eq i32 %5, 0
  ret i1 %6
}
declare i32 @fstat(i32, %struct.file_status*) local_unnamed_addr #4
declare i32 @getuid() local_unnamed_addr #4
declare i32 @geteuid() local_unnamed_addr #4
declare i32 @getgid() local_unnamed_addr #4
declare i32 @getegid() local_unnamed_addr #4
define internal fastcc i8* @strip_prefix(i8* readonly %0, i8* nocapture readonly %1) unnamed_addr #6 {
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
  %12 = getelementptr inbounds i8, i8* %4, i32 1
  %13 = getelementptr inbounds i8, i8* %5, i32 1
  br label %3
14:
  %15 = phi i8* [ null, %8 ], [ %4, %3 ]
  ret i8* %15
}
define internal fastcc nonnull i8* @skip_string(i8* readonly %0) unnamed_addr #6 {
  br label %2
2:
  %3 = phi i8* [ %0, %1 ], [ %4, %2 ]
  %4 = getelementptr inbounds i8, i8* %3, i32 1
  %5 = load i8, i8* %3, align 1
  %6 = icmp eq i8 %5, 0
  br i1 %6, label %7, label %2
7:
  ret i8* %4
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
  %9 = getelementptr inbounds i8, i8* %5, i32 1
  %10 = getelementptr inbounds i8, i8* %4, i32 1
  br label %3
11:
  ret i8* %4
}
declare i8* @getcwd(i8*, i32) #4
declare extern_weak i8* @dlopen(i8*, i32) #4
declare i32 @pthread_atfork(void ()*, void ()*, void ()*) local_unnamed_addr #4
define internal fastcc void @drain_unit(%struct.unit* %0, %struct.row* %1) unnamed_addr #8 {
  %3 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 3
  %4 = icmp ne %struct.row* %1, null
  %5 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 1, i32 0
  br label %6
6:
  %7 = phi i32 [ 0, %2 ], [ %20, %19 ]
  switch i32 %7, label %9 [
    i32 64, label %8
    i32 0, label %13
  ]
8:
  ret void
9:
  %10 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 0, i32 %7
  %11 = load volatile %struct.counter*, %struct.counter** %10, align 4
  %12 = icmp eq %struct.counter* %11, null
  br i1 %12, label %19, label %13
13:
  %14 = phi %struct.counter* [ %11, %9 ], [ %5, %6 ]
  br label %15
15:
  %16 = phi i32 [ %31, %30 ], [ 0, %13 ]
  %17 = load i32, i32* %3, align 8
  %18 = icmp ult i32 %16, %17
  br i1 %18, label %21, label %19
19:
  %20 = add nuw nsw i32 %7, 1
  br label %6
21:
  %22 = getelementptr inbounds %struct.counter, %struct.counter* %14, i32 %16
  %23 = tail call fastcc i64 @take_counter(%struct.counter* nonnull %22) #12
  %24 = icmp ne i64 %23, 0
  %25 = select i1 %4, i1 %24, i1 false
  br i1 %25, label %26, label %30
26:
  %27 = getelementptr inbounds %struct.row, %struct.row* %1, i32 %16, i32 0
  %28 = load i64, i64* %27, align 8
  %29 = add i64 %28, %23
  store i64 %29, i64* %27, align 8
  br label %30
30:
  %31 = add nuw i32 %16, 1
  br label %15
}
define internal fastcc i64 @take_counter(%struct.counter* %0) unnamed_addr #8 {
  br label %2
2:
  %3 = phi i32 [ 0, %1 ], [ %20, %18 ]
  %4 = phi i64 [ 0, %1 ], [ %19, %18 ]
  %5 = icmp eq i32 %3, 2
  br i1 %5, label %6, label %7
6:
  ret i64 %4
7:
  %8 = getelementptr inbounds %struct.counter, %struct.counter* %0, i32 0, i32 0, i32 %3
  %9 = load volatile i32, i32* %8, align 4
  %10 = icmp eq i32 %9, 0
  br i1 %10, label %18, label %11
11:
  %12 = atomicrmw xchg i32* %8, i32 0 monotonic, align 4
  %13 = zext i32 %12 to i64
  %14 = shl nuw nsw i32 %3, 5
  %15 = zext i32 %14 to i64
  %16 = shl nuw i64 %13, %15
  %17 = add i64 %16, %4
  br label %18
18:
  %19 = phi i64 [ %17, %11 ], [ %4, %7 ]
  %20 = add nuw nsw i32 %3, 1
  br label %2
}
define internal fastcc zeroext i1 @is_same_file(i32 %0, %struct.file_identity* nocapture readonly %1) unnamed_addr #2 {
  %3 = alloca %struct.file_status, align 8
  %4 = bitcast %struct.file_status* %3 to i8*
  %5 = call fastcc zeroext i1 @get_file_status(i32 %0, %struct.file_status* nonnull %3) #12
  br i1 %5, label %6, label %18
6:
  %7 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i32 0, i32 0, i32 0, i32 0
  %8 = load i64, i64* %7, align 8
  %9 = getelementptr inbounds %struct.file_identity, %struct.file_identity* %1, i32 0, i32 0, i32 0
  %10 = load i64, i64* %9, align 8
  %11 = icmp eq i64 %8, %10
  br i1 %11, label %12, label %18
12:
  %13 = getelementptr inbounds %struct.file_status, %struct.file_status* %3, i32 0, i32 0, i32 0, i32 1
  %14 = load i64, i64* %13, align 8
  %15 = getelementptr inbounds %struct.file_identity, %struct.file_identity* %1, i32 0, i32 0, i32 1
  %16 = load i64, i64* %15, align 8
  %17 = icmp eq i64 %14, %16
  br label %18
18:
  %19 = phi i1 [ false, %6 ], [ false, %2 ], [ %17, %12 ]
  ret i1 %19
}
declare i32 @fcntl(i32, i32, ...) local_unnamed_addr #4
declare i32 @getpid() #4
define internal fastcc void @write_error_string(%struct.error_stream* nocapture readonly %0, i8* %1) unnamed_addr #2 {
  %3 = tail call fastcc i8* @skip_string(i8* %1) #12
  %4 = ptrtoint i8* %3 to i32
  %5 = ptrtoint i8* %1 to i32
  %6 = xor i32 %5, -1
  %7 = add i32 %4, %6
  tail call fastcc void @write_error(%struct.error_stream* %0, i8* %1, i32 %7) #12
  ret void
}
define internal fastcc void @write_error(%struct.error_stream* nocapture readonly %0, i8* %1, i32 %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i32 0, i32 2
  %5 = load i8, i8* %4, align 4
  %6 = icmp eq i8 %5, 0
  br i1 %6, label %10, label %7
7:
  %8 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i32 0, i32 0
  %9 = tail call fastcc zeroext i1 @is_same_file(i32 2, %struct.file_identity* %8) #13
  br i1 %9, label %10, label %12
10:
  %11 = tail call fastcc zeroext i1 @write_without_signals(i32 2, i8* %1, i32 %2) #12
  br label %23
12:
  %13 = tail call fastcc zeroext i1 @has_duplicate(%struct.error_stream* nonnull %0) #13
  br i1 %13, label %14, label %23
14:
  %15 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i32 0, i32 1
  %16 = load i32, i32* %15, align 8
  %17 = tail call fastcc zeroext i1 @write_without_signals(i32 %16, i8* %1, i32 %2) #13
  %18 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i32 0, i32 3
  %19 = load i8, i8* %18, align 1
  %20 = icmp eq i8 %19, 0
  br i1 %20, label %23, label %21
21:
  %22 = tail call i32 @close(i32 %16) #13
  br label %23
23:
  ret void
}
define internal fastcc zeroext i1 @write_without_signals(i32 %0, i8* %1, i32 %2) unnamed_addr #2 {
  %4 = tail call fastcc zeroext i1 @write_all(i32 %0, i8* %1, i32 %2) #12
  ret i1 %4
}
define internal fastcc zeroext i1 @write_all(i32 %0, i8* %1, i32 %2) unnamed_addr #2 {
  br label %4
4:
  %5 = phi i8* [ %12, %11 ], [ %1, %3 ]
  %6 = phi i32 [ %13, %11 ], [ %2, %3 ]
  %7 = icmp eq i32 %6, 0
  br i1 %7, label %23, label %8
8:
  %9 = tail call i32 @write(i32 %0, i8* %5, i32 %6) #13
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
  %17 = tail call i32* @__errno_location() #13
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
declare i32 @write(i32, i8*, i32) local_unnamed_addr #4
define internal fastcc zeroext i1 @has_duplicate(%struct.error_stream* nocapture readonly %0) unnamed_addr #2 {
  %2 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i32 0, i32 1
  %3 = load i32, i32* %2, align 8
  %4 = icmp sgt i32 %3, 0
  br i1 %4, label %5, label %8
5:
  %6 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i32 0, i32 0
  %7 = tail call fastcc zeroext i1 @is_same_file(i32 %3, %struct.file_identity* %6) #12
  br label %8
8:
  %9 = phi i1 [ false, %1 ], [ %7, %5 ]
  ret i1 %9
}
declare i32 @close(i32) local_unnamed_addr #4
declare extern_weak i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i32, i8*)*, i8*) #4
define internal i32 @visit_loaded_image(%struct.loaded_image* nocapture readonly %0, i32 %1, i8* nocapture %2) #3 {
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
  %81 = call zeroext i1 %77(%struct.image_info* nonnull %4, i8* %80) #13
  %82 = zext i1 %81 to i32
  br label %83
83:
  %84 = phi i32 [ 0, %72 ], [ %82, %75 ]
  ret i32 %84
}
define internal fastcc i32 @open_table_file(i8* %0, i1 zeroext %1) unnamed_addr #3 {
  %3 = alloca i8*, align 4
  br i1 %1, label %4, label %11
4:
  %5 = bitcast i8** %3 to i8*
  store volatile i8* bitcast (i32 (i8*, i32)* @access to i8*), i8** %3, align 4
  %6 = load volatile i8*, i8** %3, align 4
  %7 = icmp eq i8* %6, null
  br i1 %7, label %11, label %8
8:
  %9 = tail call i32 @access(i8* %0, i32 0) #13
  %10 = icmp eq i32 %9, 0
  br i1 %10, label %13, label %11
11:
  %12 = tail call i32 @creat(i8* %0, i32 438) #13
  br label %13
13:
  %14 = phi i32 [ %12, %11 ], [ -17, %8 ]
  ret i32 %14
}
define internal fastcc %struct.row* @sort_rows(%struct.row* %0, i1 zeroext %1) unnamed_addr #9 {
  %3 = alloca %struct.row*, align 4
  %4 = getelementptr inbounds %struct.row, %struct.row* %0, i32 0, i32 1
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
  %13 = getelementptr inbounds %struct.row, %struct.row* %8, i32 0, i32 1
  %14 = load %struct.row*, %struct.row** %13, align 8
  store %struct.row* %10, %struct.row** %13, align 8
  br label %7
15:
  store %struct.row* null, %struct.row** %3, align 4
  %16 = tail call fastcc %struct.row* @sort_rows(%struct.row* %10, i1 zeroext %1) #12
  %17 = tail call fastcc %struct.row* @sort_rows(%struct.row* %9, i1 zeroext %1) #12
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
  %25 = getelementptr inbounds %struct.row, %struct.row* %21, i32 0, i32 0
  %26 = load i64, i64* %25, align 8
  %27 = getelementptr inbounds %struct.row, %struct.row* %19, i32 0, i32 0
  %28 = load i64, i64* %27, align 8
  %29 = icmp eq i64 %26, %28
  br i1 %29, label %33, label %30
30:
  %31 = icmp ugt i64 %26, %28
  %32 = zext i1 %31 to i32
  br label %36
33:
  %34 = tail call fastcc i32 @compare_keys(%struct.row* nonnull %21, %struct.row* %19, i32 3) #12
  %35 = lshr i32 %34, 31
  br label %36
36:
  %37 = phi i32 [ %32, %30 ], [ %35, %33 ]
  %38 = icmp eq i32 %37, 0
  %39 = select i1 %38, %struct.row* %19, %struct.row* %21
  %40 = select i1 %38, %struct.row* %21, %struct.row* %19
  store %struct.row* %39, %struct.row** %20, align 4
  %41 = getelementptr inbounds %struct.row, %struct.row* %39, i32 0, i32 1
  %42 = load %struct.row*, %struct.row** %41, align 8
  br label %18
43:
  store %struct.row* %19, %struct.row** %20, align 4
  %44 = load %struct.row*, %struct.row** %3, align 4
  br label %45
45:
  %46 = phi %struct.row* [ %44, %43 ], [ %0, %2 ]
  ret %struct.row* %46
}
define internal fastcc i32 @compare_keys(%struct.row* nocapture readonly %0, %struct.row* nocapture readonly %1, i32 %2) unnamed_addr #6 {
  %4 = getelementptr inbounds %struct.row, %struct.row* %0, i32 0, i32 2
  %5 = load i8*, i8** %4, align 4
  %6 = getelementptr inbounds %struct.row, %struct.row* %1, i32 0, i32 2
  %7 = load i8*, i8** %6, align 4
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
  %22 = getelementptr inbounds i8, i8* %10, i32 1
  %23 = getelementptr inbounds i8, i8* %11, i32 1
  br label %8
24:
  %25 = phi i8 [ 0, %17 ], [ %13, %8 ]
  %26 = zext i8 %12 to i32
  %27 = zext i8 %25 to i32
  %28 = sub nsw i32 %26, %27
  ret i32 %28
}
define internal fastcc nonnull i8* @append_decimal(i8* %0, i64 %1, i32 %2) unnamed_addr #10 {
  %4 = icmp ugt i64 %1, 9
  br i1 %4, label %5, label %9
5:
  %6 = udiv i64 %1, 10
  %7 = add nsw i32 %2, -1
  %8 = tail call fastcc i8* @append_decimal(i8* %0, i64 %6, i32 %7) #12
  br label %16
9:
  %10 = phi i8* [ %14, %13 ], [ %0, %3 ]
  %11 = phi i32 [ %15, %13 ], [ %2, %3 ]
  %12 = icmp sgt i32 %11, 1
  br i1 %12, label %13, label %16
13:
  %14 = getelementptr inbounds i8, i8* %10, i32 1
  store i8 32, i8* %10, align 1
  %15 = add nsw i32 %11, -1
  br label %9
16:
  %17 = phi i8* [ %8, %5 ], [ %10, %9 ]
  %18 = urem i64 %1, 10
  %19 = trunc i64 %18 to i8
  %20 = or i8 %19, 48
  %21 = getelementptr inbounds i8, i8* %17, i32 1
  store i8 %20, i8* %17, align 1
  store i8 0, i8* %21, align 1
  ret i8* %21
}
declare i32 @access(i8*, i32) #4
declare i32 @creat(i8*, i32) local_unnamed_addr #4
define internal fastcc nonnull i8* @append_process_id(i8* %0, i32 %1) unnamed_addr #2 {
  %3 = tail call fastcc i32 @get_process_id() #12
  %4 = zext i32 %3 to i64
  %5 = tail call fastcc i8* @append_decimal(i8* %0, i64 %4, i32 0) #12
  %6 = icmp ugt i32 %1, 1
  br i1 %6, label %7, label %11
7:
  %8 = tail call fastcc i8* @append_string(i8* nonnull %5, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.15, i32 0, i32 0)) #12
  %9 = zext i32 %1 to i64
  %10 = tail call fastcc i8* @append_decimal(i8* %8, i64 %9, i32 0) #12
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
attributes #13 = { nounwind }
!7 = !{!"branch_weights", i32 1, i32 2000}
