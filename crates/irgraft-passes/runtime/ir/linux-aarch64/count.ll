; Generated from count.c by `cargo xtask runtime`.
source_filename = "count.c"
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"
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
%struct.process_search = type { i8*, i8*, i8 }
%struct.image_info = type { i8*, i8* }
%struct.image_iteration = type { i1 (%struct.image_info*, i8*)*, i8*, i32, i8 }
%struct.loaded_image = type { i8*, i8*, %struct.program_header*, i16 }
%struct.program_header = type { i32, i64, i64, i64, i64, i64, [2 x i32] }
%struct.note = type { i32, i32, i32, [8 x i8], i32 }
@region_shards = internal global [4096 x i8] zeroinitializer, align 1
@image = local_unnamed_addr global %struct.image zeroinitializer, align 8
@.str = private unnamed_addr constant [15 x i8] c"irgraft.count.\00", align 1
@note_type = external local_unnamed_addr constant i32, align 4
@region_count = internal global i32 0, align 4
@.str.1 = private unnamed_addr constant [16 x i8] c"/proc/self/maps\00", align 1
@.str.2 = private unnamed_addr constant [8 x i8] c"/memfd:\00", align 1
@.str.3 = private unnamed_addr constant [16 x i8] c"IRGRAFT_COUNTS=\00", align 1
@.str.4 = private unnamed_addr constant [19 x i8] c"/proc/self/environ\00", align 1
@__environ = extern_weak global i8**, align 8
@.str.5 = private unnamed_addr constant [6 x i8] c"/dev/\00", align 1
@.str.6 = private unnamed_addr constant [10 x i8] c"/dev/shm/\00", align 1
@.str.7 = private unnamed_addr constant [4 x i8] c"...\00", align 1
@__dso_handle = extern_weak hidden global i8, align 1
@.str.8 = private unnamed_addr constant [15 x i8] c"/proc/self/fd/\00", align 1
@.str.9 = private unnamed_addr constant [49 x i8] c"(irgraft) out of memory: some calls are missing\0A\00", align 1
@sleep_briefly.duration = internal constant [2 x i64] [i64 0, i64 50000], align 8
@discard_write_signal.mask = internal constant i64 16781312, align 8
@discard_write_signal.no_timeout = internal constant [2 x i64] zeroinitializer, align 8
@.str.10 = private unnamed_addr constant [44 x i8] c"(irgraft) out of memory: no table of calls\0A\00", align 1
@.str.11 = private unnamed_addr constant [25 x i8] c"(irgraft) cannot create \00", align 1
@.str.12 = private unnamed_addr constant [21 x i8] c" for IRGRAFT_COUNTS\0A\00", align 1
@.str.13 = private unnamed_addr constant [24 x i8] c"       calls  function\0A\00", align 1
@.str.14 = private unnamed_addr constant [3 x i8] c"  \00", align 1
@.str.15 = private unnamed_addr constant [4 x i8] c"  (\00", align 1
@.str.16 = private unnamed_addr constant [2 x i8] c")\00", align 1
@.str.17 = private unnamed_addr constant [3 x i8] c"%p\00", align 1
@.str.18 = private unnamed_addr constant [2 x i8] c".\00", align 1
@.str.19 = private unnamed_addr constant [2 x i8] c"-\00", align 1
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
  br i1 %14, label %15, label %16, !prof !7
15:
  call fastcc void @increment_without_shard(%struct.unit* nonnull %0, i64 %1, i64 %8) #12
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
  br i1 %7, label %32, label %8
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
  br i1 %24, label %25, label %32
25:
  %26 = load i64, i64* %5, align 8
  %27 = shl i64 %26, 3
  %28 = tail call fastcc i8* @allocate_wiped_on_fork(i64 %27) #12
  %29 = bitcast i8* %28 to %struct.counter*
  %30 = icmp eq i8* %28, null
  br i1 %30, label %32, label %31
31:
  store volatile %struct.counter* %29, %struct.counter** %20, align 8
  br label %32
32:
  %33 = phi %struct.counter* [ %4, %3 ], [ %4, %17 ], [ %29, %31 ], [ %4, %25 ]
  %34 = getelementptr inbounds %struct.counter, %struct.counter* %33, i64 %1, i32 0, i64 0
  %35 = atomicrmw add i64* %34, i64 1 monotonic, align 8
  ret void
}
define void @load(%struct.unit* %0, i64 %1, i8* %2, i64 %3) local_unnamed_addr #3 {
  %5 = alloca i8*, align 8
  %6 = alloca i8*, align 8
  %7 = alloca i8*, align 8
  %8 = alloca i8*, align 8
  %9 = alloca i8*, align 8
  %10 = alloca %struct.file_status, align 8
  %11 = alloca [64 x i8], align 1
  %12 = alloca [1024 x i8], align 1
  %13 = alloca [160 x i8], align 1
  %14 = alloca %struct.process_search, align 8
  %15 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %16 = icmp eq %struct.process* %15, null
  br i1 %16, label %17, label %235
17:
  %18 = bitcast %struct.process_search* %14 to i8*
  %19 = getelementptr inbounds %struct.process_search, %struct.process_search* %14, i64 0, i32 0
  store i8* null, i8** %19, align 8
  %20 = getelementptr inbounds %struct.process_search, %struct.process_search* %14, i64 0, i32 1
  store i8* null, i8** %20, align 8
  %21 = getelementptr inbounds %struct.process_search, %struct.process_search* %14, i64 0, i32 2
  store i8 0, i8* %21, align 8
  %22 = load i32, i32* @note_type, align 4
  call fastcc void @visit_images(i32 %22, i1 (%struct.image_info*, i8*)* nonnull @check_process, i8* nonnull %18) #13
  %23 = load i8*, i8** %19, align 8
  %24 = icmp eq i8* %23, null
  br i1 %24, label %25, label %90
25:
  %26 = load i8*, i8** %20, align 8
  %27 = icmp eq i8* %26, null
  br i1 %27, label %92, label %28
28:
  %29 = getelementptr inbounds [1024 x i8], [1024 x i8]* %12, i64 0, i64 0
  %30 = getelementptr inbounds [160 x i8], [160 x i8]* %13, i64 0, i64 0
  %31 = call fastcc i32 @open_file(i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.1, i64 0, i64 0), i32 0) #13
  %32 = sext i32 %31 to i64
  %33 = ptrtoint [1024 x i8]* %12 to i64
  br label %34
34:
  %35 = phi i8* [ null, %28 ], [ %44, %43 ]
  %36 = phi i64 [ 0, %28 ], [ %45, %43 ]
  %37 = icmp eq i8* %35, null
  br i1 %37, label %38, label %89
38:
  %39 = call fastcc i64 @invoke_kernel(i64 %32, i64 %33, i64 1024, i64 0, i64 0, i64 63) #13
  %40 = icmp sgt i64 %39, 0
  br i1 %40, label %41, label %76
41:
  %42 = getelementptr inbounds [1024 x i8], [1024 x i8]* %12, i64 0, i64 %39
  br label %43
43:
  %44 = phi i8* [ %73, %72 ], [ null, %41 ]
  %45 = phi i64 [ %74, %72 ], [ %36, %41 ]
  %46 = phi i8* [ %75, %72 ], [ %29, %41 ]
  %47 = icmp ne i8* %46, %42
  %48 = icmp eq i8* %44, null
  %49 = select i1 %47, i1 %48, i1 false
  br i1 %49, label %50, label %34
50:
  %51 = load i8, i8* %46, align 1
  %52 = icmp eq i8 %51, 10
  br i1 %52, label %62, label %53
53:
  %54 = icmp eq i64 %45, 0
  br i1 %54, label %55, label %57
55:
  %56 = icmp eq i8 %51, 47
  br i1 %56, label %59, label %72
57:
  %58 = icmp ult i64 %45, 159
  br i1 %58, label %59, label %72
59:
  %60 = add nuw nsw i64 %45, 1
  %61 = getelementptr inbounds [160 x i8], [160 x i8]* %13, i64 0, i64 %45
  store i8 %51, i8* %61, align 1
  br label %72
62:
  %63 = getelementptr inbounds [160 x i8], [160 x i8]* %13, i64 0, i64 %45
  store i8 0, i8* %63, align 1
  %64 = call fastcc i8* @strip_prefix(i8* nonnull %30, i8* getelementptr inbounds ([8 x i8], [8 x i8]* @.str.2, i64 0, i64 0)) #13
  %65 = icmp eq i8* %64, null
  br i1 %65, label %72, label %66
66:
  %67 = call fastcc i8* @strip_prefix(i8* nonnull %64, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str, i64 0, i64 0)) #13
  %68 = icmp eq i8* %67, null
  br i1 %68, label %72, label %69
69:
  %70 = call fastcc i64 @parse_decimal(i8* nonnull %67) #13
  %71 = inttoptr i64 %70 to i8*
  br label %72
72:
  %73 = phi i8* [ null, %59 ], [ null, %57 ], [ null, %55 ], [ %71, %69 ], [ null, %66 ], [ null, %62 ]
  %74 = phi i64 [ %60, %59 ], [ %45, %57 ], [ 0, %55 ], [ 0, %69 ], [ 0, %66 ], [ 0, %62 ]
  %75 = getelementptr inbounds i8, i8* %46, i64 1
  br label %43
76:
  call fastcc void @close_file(i32 %31) #13
  %77 = call fastcc i8* @allocate(i64 8320) #13
  %78 = icmp eq i8* %77, null
  br i1 %78, label %79, label %80
79:
  store i8* null, i8** bitcast (%struct.image* @image to i8**), align 8
  br label %270
80:
  %81 = getelementptr inbounds [64 x i8], [64 x i8]* %11, i64 0, i64 0
  %82 = call fastcc i8* @append_string(i8* nonnull %81, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str, i64 0, i64 0)) #13
  %83 = ptrtoint i8* %77 to i64
  %84 = call fastcc i8* @append_decimal(i8* %82, i64 %83, i64 0) #13
  %85 = ptrtoint [64 x i8]* %11 to i64
  %86 = call fastcc i64 @invoke_kernel(i64 %85, i64 1, i64 0, i64 0, i64 0, i64 279) #13
  %87 = trunc i64 %86 to i32
  %88 = call fastcc i8* @map_memory(i64 1, i32 0, i32 2, i32 %87) #13
  call fastcc void @close_file(i32 %87) #13
  br label %90
89:
  call fastcc void @close_file(i32 %31) #13
  br label %90
90:
  %91 = phi i8* [ %35, %89 ], [ %77, %80 ], [ %23, %17 ]
  store i8* %91, i8** bitcast (%struct.image* @image to i8**), align 8
  br label %95
92:
  %93 = call fastcc i8* @allocate(i64 8320) #13
  store i8* %93, i8** bitcast (%struct.image* @image to i8**), align 8
  %94 = icmp eq i8* %93, null
  br i1 %94, label %270, label %95
95:
  %96 = phi i8* [ %91, %90 ], [ %93, %92 ]
  %97 = getelementptr inbounds i8, i8* %96, i64 60
  %98 = load i8, i8* %97, align 4
  %99 = icmp eq i8 %98, 0
  br i1 %99, label %100, label %223
100:
  store i8 1, i8* %97, align 4
  %101 = bitcast %struct.file_status* %10 to i8*
  %102 = getelementptr inbounds i8, i8* %96, i64 20
  %103 = load i8, i8* %102, align 4
  %104 = icmp eq i8 %103, 0
  br i1 %104, label %105, label %115
105:
  %106 = call fastcc i1 @get_file_status(i32 2, %struct.file_status* nonnull %10) #13
  br i1 %106, label %107, label %115
107:
  %108 = getelementptr inbounds %struct.file_status, %struct.file_status* %10, i64 0, i32 0, i32 0, i64 0
  %109 = load i64, i64* %108, align 8
  %110 = bitcast i8* %96 to i64*
  store i64 %109, i64* %110, align 8
  %111 = getelementptr inbounds %struct.file_status, %struct.file_status* %10, i64 0, i32 0, i32 0, i64 1
  %112 = load i64, i64* %111, align 8
  %113 = getelementptr inbounds i8, i8* %96, i64 8
  %114 = bitcast i8* %113 to i64*
  store i64 %112, i64* %114, align 8
  br label %115
115:
  store i8 1, i8* %102, align 4
  %116 = bitcast i8** %9 to i8*
  store volatile i8* bitcast (i64 (i64)* @getauxval to i8*), i8** %9, align 8
  %117 = load volatile i8*, i8** %9, align 8
  %118 = icmp eq i8* %117, null
  br i1 %118, label %122, label %119
119:
  %120 = call i64 @getauxval(i64 23) #13
  %121 = icmp eq i64 %120, 0
  br i1 %121, label %133, label %223
122:
  %123 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 174) #13
  %124 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 175) #13
  %125 = icmp eq i64 %123, %124
  br i1 %125, label %126, label %223
126:
  %127 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 176) #13
  %128 = call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 177) #13
  %129 = icmp eq i64 %127, %128
  br i1 %129, label %130, label %223
130:
  %131 = call fastcc i64 @invoke_kernel(i64 3, i64 0, i64 0, i64 0, i64 0, i64 167) #13
  %132 = icmp eq i64 %131, 1
  br i1 %132, label %133, label %223
133:
  %134 = bitcast i8** %8 to i8*
  store volatile i8* bitcast (i8*** @__environ to i8*), i8** %8, align 8
  %135 = load volatile i8*, i8** %8, align 8
  %136 = icmp eq i8* %135, null
  br i1 %136, label %139, label %137
137:
  %138 = load i8**, i8*** @__environ, align 8
  br label %139
139:
  %140 = phi i8** [ null, %133 ], [ %138, %137 ]
  br label %141
141:
  %142 = phi i8** [ %150, %147 ], [ %140, %139 ]
  %143 = icmp eq i8** %142, null
  br i1 %143, label %151, label %144
144:
  %145 = load i8*, i8** %142, align 8
  %146 = icmp eq i8* %145, null
  br i1 %146, label %151, label %147
147:
  %148 = call fastcc i8* @strip_prefix(i8* nonnull %145, i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.3, i64 0, i64 0)) #13
  %149 = icmp eq i8* %148, null
  %150 = getelementptr inbounds i8*, i8** %142, i64 1
  br i1 %149, label %141, label %175
151:
  %152 = bitcast i8** %7 to i8*
  store volatile i8* bitcast (i8*** @__environ to i8*), i8** %7, align 8
  %153 = load volatile i8*, i8** %7, align 8
  %154 = icmp eq i8* %153, null
  br i1 %154, label %158, label %155
155:
  %156 = load i8**, i8*** @__environ, align 8
  %157 = icmp eq i8** %156, null
  br i1 %157, label %158, label %162
158:
  %159 = call fastcc i8* @allocate(i64 4194305) #13
  %160 = icmp eq i8* %159, null
  br i1 %160, label %162, label %161
161:
  call fastcc void @read_short_file(i8* nonnull %159) #13
  br label %162
162:
  %163 = phi i8* [ null, %155 ], [ null, %158 ], [ %159, %161 ]
  br label %164
164:
  %165 = phi i8* [ %174, %173 ], [ %163, %162 ]
  %166 = icmp eq i8* %165, null
  br i1 %166, label %223, label %167
167:
  %168 = load i8, i8* %165, align 1
  %169 = icmp eq i8 %168, 0
  br i1 %169, label %223, label %170
170:
  %171 = call fastcc i8* @strip_prefix(i8* nonnull %165, i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.3, i64 0, i64 0)) #13
  %172 = icmp eq i8* %171, null
  br i1 %172, label %173, label %175
173:
  %174 = call fastcc i8* @skip_string(i8* nonnull %165) #13
  br label %164
175:
  %176 = phi i8* [ %171, %170 ], [ %148, %147 ]
  %177 = load i8, i8* %176, align 1
  %178 = icmp eq i8 %177, 0
  br i1 %178, label %223, label %179
179:
  %180 = getelementptr inbounds i8, i8* %96, i64 64
  %181 = icmp eq i8 %177, 47
  %182 = ptrtoint i8* %180 to i64
  br i1 %181, label %193, label %183
183:
  %184 = call fastcc i64 @invoke_kernel(i64 %182, i64 4094, i64 0, i64 0, i64 0, i64 17) #13
  %185 = icmp sgt i64 %184, 0
  br i1 %185, label %186, label %193
186:
  %187 = load i8, i8* %180, align 1
  %188 = icmp eq i8 %187, 47
  br i1 %188, label %189, label %193
189:
  %190 = call fastcc i8* @skip_string(i8* nonnull %180) #13
  %191 = getelementptr inbounds i8, i8* %190, i64 -1
  store i8 47, i8* %191, align 1
  %192 = ptrtoint i8* %190 to i64
  br label %193
193:
  %194 = phi i64 [ %192, %189 ], [ %182, %186 ], [ %182, %183 ], [ %182, %179 ]
  %195 = phi i8* [ %190, %189 ], [ %180, %186 ], [ %180, %183 ], [ %180, %179 ]
  %196 = sub i64 %194, %182
  %197 = getelementptr inbounds i8, i8* %96, i64 8304
  %198 = bitcast i8* %197 to i64*
  store i64 %196, i64* %198, align 8
  %199 = call fastcc i32 @get_process_id() #13
  %200 = getelementptr inbounds i8, i8* %96, i64 8312
  %201 = bitcast i8* %200 to i32*
  store i32 %199, i32* %201, align 8
  %202 = call fastcc i8* @strip_prefix(i8* nonnull %176, i8* getelementptr inbounds ([6 x i8], [6 x i8]* @.str.5, i64 0, i64 0)) #13
  %203 = icmp eq i8* %202, null
  br i1 %203, label %207, label %204
204:
  %205 = call fastcc i8* @strip_prefix(i8* nonnull %176, i8* getelementptr inbounds ([10 x i8], [10 x i8]* @.str.6, i64 0, i64 0)) #13
  %206 = icmp eq i8* %205, null
  br label %207
207:
  %208 = phi i1 [ false, %193 ], [ %206, %204 ]
  %209 = getelementptr inbounds i8, i8* %96, i64 8316
  %210 = zext i1 %208 to i8
  store i8 %210, i8* %209, align 4
  %211 = call fastcc i8* @skip_string(i8* nonnull %176) #13
  %212 = ptrtoint i8* %211 to i64
  %213 = ptrtoint i8* %176 to i64
  %214 = sub i64 %212, %213
  %215 = getelementptr inbounds i8, i8* %96, i64 4160
  %216 = ptrtoint i8* %215 to i64
  %217 = sub i64 %216, %194
  %218 = icmp sgt i64 %214, %217
  %219 = getelementptr inbounds i8, i8* %96, i64 8317
  %220 = zext i1 %218 to i8
  store i8 %220, i8* %219, align 1
  %221 = select i1 %218, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.7, i64 0, i64 0), i8* %176
  %222 = call fastcc i8* @append_string(i8* nonnull %195, i8* %221) #13
  br label %223
223:
  %224 = bitcast i8** %6 to i8*
  store volatile i8* bitcast (i32 (void ()*, void ()*, void ()*, i8*)* @__register_atfork to i8*), i8** %6, align 8
  %225 = load volatile i8*, i8** %6, align 8
  %226 = icmp eq i8* %225, null
  br i1 %226, label %229, label %227
227:
  %228 = call i32 @__register_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork, i8* @__dso_handle) #13
  br label %235
229:
  %230 = bitcast i8** %5 to i8*
  store volatile i8* bitcast (i32 (void ()*, void ()*, void ()*)* @pthread_atfork to i8*), i8** %5, align 8
  %231 = load volatile i8*, i8** %5, align 8
  %232 = icmp eq i8* %231, null
  br i1 %232, label %235, label %233
233:
  %234 = call i32 @pthread_atfork(void ()* null, void ()* null, void ()* nonnull @handle_fork) #13
  br label %235
235:
  %236 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %237 = getelementptr inbounds %struct.process, %struct.process* %236, i64 0, i32 4
  %238 = load i64, i64* %237, align 8
  %239 = add i64 %238, 1
  store i64 %239, i64* %237, align 8
  %240 = icmp eq i64 %238, 0
  br i1 %240, label %241, label %264
241:
  %242 = getelementptr inbounds %struct.process, %struct.process* %236, i64 0, i32 8, i32 0, i64 0
  %243 = load i8, i8* %242, align 8
  %244 = icmp eq i8 %243, 0
  br i1 %244, label %245, label %264
245:
  %246 = getelementptr inbounds %struct.process, %struct.process* %236, i64 0, i32 0, i32 1
  %247 = load i32, i32* %246, align 8
  %248 = icmp sgt i32 %247, 0
  br i1 %248, label %264, label %249
249:
  %250 = getelementptr inbounds %struct.process, %struct.process* %236, i64 0, i32 0, i32 0
  %251 = call fastcc i1 @is_same_file(i32 2, %struct.file_identity* %250) #13
  br i1 %251, label %252, label %264
252:
  %253 = phi i32 [ %261, %258 ], [ -1, %249 ]
  %254 = phi i32 [ %262, %258 ], [ 512, %249 ]
  %255 = icmp ugt i32 %254, 2
  %256 = icmp slt i32 %253, 0
  %257 = select i1 %255, i1 %256, i1 false
  br i1 %257, label %258, label %263
258:
  %259 = zext i32 %254 to i64
  %260 = call fastcc i64 @invoke_kernel(i64 2, i64 1030, i64 %259, i64 0, i64 0, i64 25) #13
  %261 = trunc i64 %260 to i32
  %262 = lshr i32 %254, 1
  br label %252
263:
  store i32 %253, i32* %246, align 8
  br label %264
264:
  %265 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 2
  store i8* %2, i8** %265, align 8
  %266 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 4
  store i64 %3, i64* %266, align 8
  %267 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 3
  store i64 %1, i64* %267, align 8
  %268 = load %struct.unit*, %struct.unit** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  %269 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 1
  store %struct.unit* %268, %struct.unit** %269, align 8
  store %struct.unit* %0, %struct.unit** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), align 8
  br label %270
270:
  ret void
}
define internal void @handle_fork() #3 {
  %1 = alloca %struct.file_status, align 8
  br label %2
2:
  %3 = phi %struct.unit** [ getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 1), %0 ], [ %39, %38 ]
  %4 = load %struct.unit*, %struct.unit** %3, align 8
  %5 = icmp eq %struct.unit* %4, null
  br i1 %5, label %6, label %38
6:
  %7 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %8 = getelementptr inbounds %struct.process, %struct.process* %7, i64 0, i32 0
  %9 = bitcast %struct.file_status* %1 to i8*
  %10 = getelementptr inbounds %struct.process, %struct.process* %7, i64 0, i32 0, i32 3
  %11 = load i8, i8* %10, align 1
  %12 = icmp eq i8 %11, 0
  br i1 %12, label %13, label %37
13:
  %14 = tail call fastcc i1 @has_duplicate(%struct.error_stream* nonnull %8) #13
  br i1 %14, label %15, label %37
15:
  %16 = getelementptr inbounds %struct.process, %struct.process* %7, i64 0, i32 0, i32 1
  %17 = load i32, i32* %16, align 8
  %18 = call fastcc i1 @get_file_status(i32 %17, %struct.file_status* nonnull %1) #13
  br i1 %18, label %19, label %37
19:
  %20 = getelementptr inbounds %struct.file_status, %struct.file_status* %1, i64 0, i32 1, i64 0
  %21 = load i32, i32* %20, align 8
  %22 = trunc i32 %21 to i16
  %23 = and i16 %22, -4096
  switch i16 %23, label %37 [
    i16 -16384, label %24
    i16 4096, label %24
  ]
24:
  %25 = load i32, i32* %16, align 8
  %26 = call fastcc i32 @reopen_descriptor(i32 %25, i32 2097152) #13
  %27 = sext i32 %26 to i64
  %28 = load i32, i32* %16, align 8
  %29 = sext i32 %28 to i64
  %30 = call fastcc i64 @invoke_kernel(i64 %27, i64 %29, i64 524288, i64 0, i64 0, i64 24) #13
  %31 = lshr i64 %30, 63
  %32 = trunc i64 %31 to i8
  %33 = xor i8 %32, 1
  store i8 %33, i8* %10, align 1
  call fastcc void @close_file(i32 %26) #13
  %34 = load i8, i8* %10, align 1
  %35 = icmp eq i8 %34, 0
  br i1 %35, label %36, label %37
36:
  call fastcc void @release_error_stream(%struct.error_stream* nonnull %8) #13
  br label %37
37:
  ret void
38:
  tail call fastcc void @drain_unit(%struct.unit* nonnull %4, %struct.row* null) #12
  %39 = getelementptr inbounds %struct.unit, %struct.unit* %4, i64 0, i32 0, i32 0, i32 1
  br label %2
}
define void @unload(%struct.unit* %0) local_unnamed_addr #3 {
  %2 = getelementptr inbounds %struct.unit, %struct.unit* %0, i64 0, i32 0, i32 0, i32 3
  %3 = load i64, i64* %2, align 8
  %4 = icmp eq i64 %3, 0
  br i1 %4, label %200, label %5
5:
  %6 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %7 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 5
  %8 = load i32, i32* %7, align 8
  %9 = tail call fastcc i32 @get_process_id() #12
  %10 = icmp eq i32 %8, %9
  br i1 %10, label %15, label %11
11:
  %12 = tail call fastcc i32 @get_process_id() #12
  store i32 %12, i32* %7, align 8
  %13 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 1
  store %struct.row* null, %struct.row** %13, align 8
  %14 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 7
  store i8 0, i8* %14, align 1
  br label %15
15:
  tail call fastcc void @collect_unit(%struct.process* nonnull %6, %struct.unit* nonnull %0, i1 true) #12
  %16 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 4
  %17 = load i64, i64* %16, align 8
  %18 = add i64 %17, -1
  store i64 %18, i64* %16, align 8
  %19 = icmp eq i64 %18, 0
  br i1 %19, label %20, label %200
20:
  %21 = load i32, i32* @note_type, align 4
  %22 = bitcast %struct.process* %6 to i8*
  tail call fastcc void @visit_images(i32 %21, i1 (%struct.image_info*, i8*)* nonnull @collect_image, i8* %22) #12
  %23 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 1
  %24 = load %struct.row*, %struct.row** %23, align 8
  %25 = icmp eq %struct.row* %24, null
  br i1 %25, label %198, label %26
26:
  %27 = tail call fastcc %struct.row* @sort_rows(%struct.row* nonnull %24, i1 false) #13
  br label %28
28:
  %29 = phi %struct.row* [ %27, %26 ], [ %34, %52 ]
  %30 = getelementptr inbounds %struct.row, %struct.row* %29, i64 0, i32 1
  %31 = getelementptr inbounds %struct.row, %struct.row* %29, i64 0, i32 0
  %32 = load %struct.row*, %struct.row** %30, align 8
  br label %33
33:
  %34 = phi %struct.row* [ %32, %28 ], [ %45, %39 ]
  %35 = icmp eq %struct.row* %34, null
  br i1 %35, label %53, label %36
36:
  %37 = tail call fastcc i32 @compare_keys(%struct.row* nonnull %29, %struct.row* nonnull %34, i32 3) #13
  %38 = icmp eq i32 %37, 0
  br i1 %38, label %39, label %46
39:
  %40 = getelementptr inbounds %struct.row, %struct.row* %34, i64 0, i32 0
  %41 = load i64, i64* %40, align 8
  %42 = load i64, i64* %31, align 8
  %43 = add i64 %42, %41
  store i64 %43, i64* %31, align 8
  %44 = getelementptr inbounds %struct.row, %struct.row* %34, i64 0, i32 1
  %45 = load %struct.row*, %struct.row** %44, align 8
  store %struct.row* %45, %struct.row** %30, align 8
  br label %33
46:
  %47 = tail call fastcc i32 @compare_keys(%struct.row* nonnull %29, %struct.row* nonnull %34, i32 1) #13
  %48 = icmp eq i32 %47, 0
  br i1 %48, label %49, label %52
49:
  %50 = getelementptr inbounds %struct.row, %struct.row* %34, i64 0, i32 3
  store i8 1, i8* %50, align 8
  %51 = getelementptr inbounds %struct.row, %struct.row* %29, i64 0, i32 3
  store i8 1, i8* %51, align 8
  br label %52
52:
  br label %28
53:
  %54 = tail call fastcc %struct.row* @sort_rows(%struct.row* %27, i1 true) #13
  store %struct.row* %54, %struct.row** %23, align 8
  %55 = getelementptr inbounds %struct.row, %struct.row* %54, i64 0, i32 0
  %56 = load i64, i64* %55, align 8
  %57 = icmp eq i64 %56, 0
  br i1 %57, label %198, label %58
58:
  %59 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 2
  %60 = load i64, i64* %59, align 8
  %61 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 3
  %62 = load i64, i64* %61, align 8
  %63 = mul i64 %60, 28
  %64 = add i64 %63, 28
  %65 = add i64 %64, %62
  %66 = tail call fastcc i8* @allocate(i64 %65) #13
  %67 = icmp eq i8* %66, null
  br i1 %67, label %101, label %68
68:
  %69 = tail call fastcc i8* @append_string(i8* nonnull %66, i8* getelementptr inbounds ([24 x i8], [24 x i8]* @.str.13, i64 0, i64 0)) #13
  br label %70
70:
  %71 = phi i8* [ %69, %68 ], [ %98, %96 ]
  %72 = phi %struct.row* [ %54, %68 ], [ %100, %96 ]
  %73 = icmp eq %struct.row* %72, null
  br i1 %73, label %103, label %74
74:
  %75 = getelementptr inbounds %struct.row, %struct.row* %72, i64 0, i32 0
  %76 = load i64, i64* %75, align 8
  %77 = icmp eq i64 %76, 0
  br i1 %77, label %103, label %78
78:
  %79 = tail call fastcc i8* @append_decimal(i8* %71, i64 %76, i64 12) #13
  %80 = tail call fastcc i8* @append_string(i8* nonnull %79, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.14, i64 0, i64 0)) #13
  %81 = getelementptr inbounds %struct.row, %struct.row* %72, i64 0, i32 2
  %82 = load i8*, i8** %81, align 8
  %83 = tail call fastcc i8* @append_string(i8* %80, i8* %82) #13
  %84 = load i8*, i8** %81, align 8
  %85 = tail call fastcc i8* @skip_string(i8* %84) #13
  %86 = getelementptr inbounds %struct.row, %struct.row* %72, i64 0, i32 3
  %87 = load i8, i8* %86, align 8
  %88 = icmp eq i8 %87, 0
  br i1 %88, label %96, label %89
89:
  %90 = load i8, i8* %85, align 1
  %91 = icmp eq i8 %90, 0
  br i1 %91, label %96, label %92
92:
  %93 = tail call fastcc i8* @append_string(i8* %83, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.15, i64 0, i64 0)) #13
  %94 = tail call fastcc i8* @append_string(i8* %93, i8* nonnull %85) #13
  %95 = tail call fastcc i8* @append_string(i8* %94, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.16, i64 0, i64 0)) #13
  br label %96
96:
  %97 = phi i8* [ %95, %92 ], [ %83, %89 ], [ %83, %78 ]
  %98 = getelementptr inbounds i8, i8* %97, i64 1
  store i8 10, i8* %97, align 1
  %99 = getelementptr inbounds %struct.row, %struct.row* %72, i64 0, i32 1
  %100 = load %struct.row*, %struct.row** %99, align 8
  br label %70
101:
  %102 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 0
  tail call fastcc void @write_error_string(%struct.error_stream* %102, i8* getelementptr inbounds ([44 x i8], [44 x i8]* @.str.10, i64 0, i64 0)) #13
  br label %198
103:
  %104 = ptrtoint i8* %71 to i64
  %105 = ptrtoint i8* %66 to i64
  %106 = sub i64 %104, %105
  %107 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 8, i32 0, i64 0
  %108 = load i8, i8* %107, align 8
  %109 = icmp eq i8 %108, 0
  br i1 %109, label %189, label %110
110:
  %111 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 7
  %112 = load i8, i8* %111, align 1
  %113 = icmp eq i8 %112, 0
  %114 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 8, i32 1, i64 0
  br i1 %113, label %117, label %115
115:
  %116 = tail call fastcc i32 @open_table_file(i8* nonnull %114, i1 false) #13
  br label %182
117:
  %118 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 8, i32 5
  %119 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 8, i32 2
  %120 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 8, i32 1, i64 4096
  %121 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 8, i32 4
  %122 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 8, i32 3
  br label %123
123:
  %124 = phi i32 [ 0, %117 ], [ %181, %179 ]
  %125 = phi i32 [ -17, %117 ], [ %180, %179 ]
  %126 = icmp eq i32 %125, -17
  %127 = icmp ult i32 %124, 10000
  %128 = select i1 %126, i1 %127, i1 false
  br i1 %128, label %129, label %182
129:
  %130 = phi i1 [ %152, %151 ], [ false, %123 ]
  %131 = phi i8* [ %153, %151 ], [ %114, %123 ]
  %132 = phi i64 [ %157, %151 ], [ 0, %123 ]
  %133 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 8, i32 0, i64 %132
  %134 = load i8, i8* %133, align 1
  %135 = icmp eq i8 %134, 0
  br i1 %135, label %139, label %136
136:
  %137 = load i8, i8* %118, align 1
  %138 = icmp eq i8 %137, 0
  br i1 %138, label %140, label %139
139:
  store i8 0, i8* %131, align 1
  br i1 %130, label %173, label %158
140:
  %141 = load i64, i64* %119, align 8
  %142 = icmp ult i64 %132, %141
  br i1 %142, label %149, label %143
143:
  %144 = tail call fastcc i8* @strip_prefix(i8* nonnull %133, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.17, i64 0, i64 0)) #13
  %145 = icmp eq i8* %144, null
  br i1 %145, label %149, label %146
146:
  %147 = tail call fastcc i8* @append_process_id(i8* nonnull %131, i32 %124) #13
  %148 = add i64 %132, 1
  br label %151
149:
  %150 = getelementptr inbounds i8, i8* %131, i64 1
  store i8 %134, i8* %131, align 1
  br label %151
151:
  %152 = phi i1 [ true, %146 ], [ %130, %149 ]
  %153 = phi i8* [ %147, %146 ], [ %150, %149 ]
  %154 = phi i64 [ %148, %146 ], [ %132, %149 ]
  %155 = icmp uge i8* %153, %120
  %156 = zext i1 %155 to i8
  store i8 %156, i8* %118, align 1
  %157 = add i64 %154, 1
  br label %129
158:
  %159 = load i8, i8* %121, align 4
  %160 = icmp eq i8 %159, 0
  br i1 %160, label %161, label %173
161:
  %162 = load i8, i8* %118, align 1
  %163 = icmp eq i8 %162, 0
  br i1 %163, label %164, label %179
164:
  %165 = icmp eq i32 %124, 0
  br i1 %165, label %166, label %170
166:
  %167 = tail call fastcc i32 @get_process_id() #13
  %168 = load i32, i32* %122, align 8
  %169 = icmp eq i32 %167, %168
  br i1 %169, label %173, label %170
170:
  %171 = tail call fastcc i8* @append_string(i8* nonnull %131, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.18, i64 0, i64 0)) #13
  %172 = tail call fastcc i8* @append_process_id(i8* %171, i32 %124) #13
  br label %173
173:
  %174 = phi i1 [ false, %166 ], [ true, %139 ], [ false, %158 ], [ true, %170 ]
  %175 = load i8, i8* %118, align 1
  %176 = icmp eq i8 %175, 0
  br i1 %176, label %177, label %179
177:
  %178 = tail call fastcc i32 @open_table_file(i8* nonnull %114, i1 %174) #13
  br label %179
179:
  %180 = phi i32 [ %178, %177 ], [ -1, %173 ], [ -1, %161 ]
  %181 = add nuw nsw i32 %124, 1
  br label %123
182:
  %183 = phi i32 [ %116, %115 ], [ %125, %123 ]
  %184 = icmp sgt i32 %183, -1
  br i1 %184, label %185, label %187
185:
  %186 = tail call fastcc i1 @write_without_signals(i32 %183, i8* nonnull %66, i64 %106) #13
  tail call fastcc void @close_file(i32 %183) #13
  br i1 %186, label %192, label %187
187:
  %188 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 0
  tail call fastcc void @write_error_string(%struct.error_stream* %188, i8* getelementptr inbounds ([25 x i8], [25 x i8]* @.str.11, i64 0, i64 0)) #13
  tail call fastcc void @write_error_string(%struct.error_stream* %188, i8* nonnull %114) #13
  tail call fastcc void @write_error_string(%struct.error_stream* %188, i8* getelementptr inbounds ([21 x i8], [21 x i8]* @.str.12, i64 0, i64 0)) #13
  br label %189
189:
  %190 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 0
  tail call fastcc void @write_error(%struct.error_stream* %190, i8* nonnull %66, i64 %106) #13
  %191 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 7
  store i8 0, i8* %191, align 1
  br label %197
192:
  %193 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 8, i32 4
  %194 = load i8, i8* %193, align 4
  %195 = icmp eq i8 %194, 0
  %196 = xor i8 %194, 1
  store i8 %196, i8* %111, align 1
  br i1 %195, label %198, label %197
197:
  store %struct.row* null, %struct.row** %23, align 8
  br label %198
198:
  %199 = getelementptr inbounds %struct.process, %struct.process* %6, i64 0, i32 0
  tail call fastcc void @release_error_stream(%struct.error_stream* %199) #12
  br label %200
200:
  ret void
}
define internal fastcc i32 @get_process_id() unnamed_addr #2 {
  %1 = tail call fastcc i64 @invoke_kernel(i64 0, i64 0, i64 0, i64 0, i64 0, i64 172) #12
  %2 = trunc i64 %1 to i32
  ret i32 %2
}
define internal fastcc void @collect_unit(%struct.process* nocapture %0, %struct.unit* %1, i1 %2) unnamed_addr #2 {
  %4 = getelementptr inbounds %struct.unit, %struct.unit* %1, i64 0, i32 0, i32 0, i32 3
  %5 = load i64, i64* %4, align 8
  %6 = shl i64 %5, 5
  %7 = getelementptr inbounds %struct.unit, %struct.unit* %1, i64 0, i32 0, i32 0, i32 4
  %8 = load i64, i64* %7, align 8
  %9 = add i64 %6, %8
  %10 = tail call fastcc i8* @allocate(i64 %9) #12
  %11 = bitcast i8* %10 to %struct.row*
  %12 = icmp eq i8* %10, null
  br i1 %12, label %13, label %15
13:
  %14 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 0
  tail call fastcc void @write_error_string(%struct.error_stream* %14, i8* getelementptr inbounds ([49 x i8], [49 x i8]* @.str.9, i64 0, i64 0)) #12
  br label %62
15:
  tail call fastcc void @drain_unit(%struct.unit* nonnull %1, %struct.row* nonnull %11) #12
  %16 = load i64, i64* %4, align 8
  %17 = getelementptr inbounds %struct.row, %struct.row* %11, i64 %16
  %18 = bitcast %struct.row* %17 to i8*
  %19 = getelementptr inbounds %struct.unit, %struct.unit* %1, i64 0, i32 0, i32 0, i32 2
  %20 = load i8*, i8** %19, align 8
  %21 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 1
  %22 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 2
  %23 = getelementptr inbounds %struct.process, %struct.process* %0, i64 0, i32 3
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
  %33 = getelementptr inbounds %struct.row, %struct.row* %26, i64 0, i32 0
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
  %41 = getelementptr inbounds %struct.row, %struct.row* %26, i64 0, i32 2
  store i8* %27, i8** %41, align 8
  %42 = load %struct.row*, %struct.row** %21, align 8
  %43 = getelementptr inbounds %struct.row, %struct.row* %26, i64 0, i32 1
  store %struct.row* %42, %struct.row** %43, align 8
  store %struct.row* %26, %struct.row** %21, align 8
  %44 = load i64, i64* %22, align 8
  %45 = add i64 %44, 1
  store i64 %45, i64* %22, align 8
  %46 = ptrtoint i8* %32 to i64
  %47 = ptrtoint i8* %25 to i64
  %48 = sub i64 %46, %47
  %49 = load i64, i64* %23, align 8
  %50 = add i64 %48, %49
  store i64 %50, i64* %23, align 8
  br label %51
51:
  %52 = phi i8* [ %25, %40 ], [ %56, %55 ]
  %53 = phi i8* [ %27, %40 ], [ %58, %55 ]
  %54 = icmp eq i8* %52, %32
  br i1 %54, label %59, label %55
55:
  %56 = getelementptr inbounds i8, i8* %52, i64 1
  %57 = load i8, i8* %52, align 1
  %58 = getelementptr inbounds i8, i8* %53, i64 1
  store i8 %57, i8* %53, align 1
  br label %51
59:
  %60 = phi i8* [ %27, %37 ], [ %27, %36 ], [ %53, %51 ]
  %61 = getelementptr inbounds %struct.row, %struct.row* %26, i64 1
  br label %24
62:
  ret void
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
define internal i1 @collect_image(%struct.image_info* nocapture readonly %0, i8* nocapture %1) #3 {
  %3 = bitcast %struct.image_info* %0 to %struct.image**
  %4 = load %struct.image*, %struct.image** %3, align 8
  %5 = getelementptr inbounds %struct.image, %struct.image* %4, i64 0, i32 1
  %6 = bitcast i8* %1 to %struct.process*
  br label %7
7:
  %8 = phi %struct.unit** [ %5, %2 ], [ %13, %12 ]
  %9 = load %struct.unit*, %struct.unit** %8, align 8
  %10 = icmp eq %struct.unit* %9, null
  br i1 %10, label %11, label %12
11:
  ret i1 false
12:
  tail call fastcc void @collect_unit(%struct.process* %6, %struct.unit* nonnull %9, i1 false) #12
  %13 = getelementptr inbounds %struct.unit, %struct.unit* %9, i64 0, i32 0, i32 0, i32 1
  br label %7
}
define internal fastcc void @release_error_stream(%struct.error_stream* nocapture %0) unnamed_addr #2 {
  %2 = tail call fastcc i1 @has_duplicate(%struct.error_stream* %0) #12
  br i1 %2, label %3, label %6
3:
  %4 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  %5 = load i32, i32* %4, align 8
  tail call fastcc void @close_file(i32 %5) #12
  br label %6
6:
  %7 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  store i32 0, i32* %7, align 8
  %8 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 3
  store i8 0, i8* %8, align 1
  ret void
}
define internal fastcc i8* @allocate_wiped_on_fork(i64 %0) unnamed_addr #2 {
  %2 = tail call fastcc i8* @allocate(i64 %0) #12
  %3 = icmp eq i8* %2, null
  br i1 %3, label %7, label %4
4:
  %5 = ptrtoint i8* %2 to i64
  %6 = tail call fastcc i64 @invoke_kernel(i64 %5, i64 %0, i64 18, i64 0, i64 0, i64 233) #12
  br label %7
7:
  ret i8* %2
}
define internal fastcc i8* @allocate(i64 %0) unnamed_addr #3 {
  %2 = tail call fastcc i8* @map_memory(i64 %0, i32 3, i32 34, i32 -1) #12
  ret i8* %2
}
define internal fastcc i64 @invoke_kernel(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5) unnamed_addr #2 {
  %7 = tail call i64 asm sideeffect "svc #0", "={x0},{x1},{x2},{x3},{x4},{x5},{x8},{x0},~{memory},~{cc}"(i64 %1, i64 %2, i64 %3, i64 %4, i64 0, i64 %5, i64 %0) #11
  ret i64 %7
}
define internal fastcc i8* @map_memory(i64 %0, i32 %1, i32 %2, i32 %3) unnamed_addr #2 {
  %5 = zext i32 %1 to i64
  %6 = zext i32 %2 to i64
  %7 = sext i32 %3 to i64
  %8 = tail call fastcc i64 @invoke_kernel(i64 0, i64 %0, i64 %5, i64 %6, i64 %7, i64 222) #12
  %9 = icmp ugt i64 %8, -4096
  %10 = inttoptr i64 %8 to i8*
  %11 = select i1 %9, i8* null, i8* %10
  ret i8* %11
}
define internal i1 @check_process(%struct.image_info* nocapture readonly %0, i8* nocapture %1) #4 {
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
define internal fastcc i32 @open_file(i8* %0, i32 %1) unnamed_addr #2 {
  %3 = ptrtoint i8* %0 to i64
  %4 = or i32 %1, 524544
  %5 = sext i32 %4 to i64
  %6 = tail call fastcc i64 @invoke_kernel(i64 -100, i64 %3, i64 %5, i64 438, i64 0, i64 56) #12
  %7 = trunc i64 %6 to i32
  ret i32 %7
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
define internal fastcc void @close_file(i32 %0) unnamed_addr #2 {
  %2 = sext i32 %0 to i64
  %3 = tail call fastcc i64 @invoke_kernel(i64 %2, i64 0, i64 0, i64 0, i64 0, i64 57) #12
  ret void
}
define internal fastcc nonnull i8* @append_decimal(i8* %0, i64 %1, i64 %2) unnamed_addr #6 {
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
define internal fastcc i1 @get_file_status(i32 %0, %struct.file_status* %1) unnamed_addr #2 {
  %3 = sext i32 %0 to i64
  %4 = ptrtoint %struct.file_status* %1 to i64
  %5 = tail call fastcc i64 @invoke_kernel(i64 %3, i64 %4, i64 0, i64 0, i64 0, i64 80) #12
  %6 = icmp eq i64 %5, 0
  ret i1 %6
}
declare extern_weak i64 @getauxval(i64) #8
define internal fastcc void @read_short_file(i8* %0) unnamed_addr #2 {
  %2 = tail call fastcc i32 @open_file(i8* getelementptr inbounds ([19 x i8], [19 x i8]* @.str.4, i64 0, i64 0), i32 0) #12
  %3 = sext i32 %2 to i64
  %4 = ptrtoint i8* %0 to i64
  %5 = tail call fastcc i64 @invoke_kernel(i64 %3, i64 %4, i64 4194303, i64 0, i64 0, i64 63) #12
  %6 = icmp sgt i64 %5, 0
  %7 = select i1 %6, i64 %5, i64 0
  %8 = getelementptr inbounds i8, i8* %0, i64 %7
  store i8 0, i8* %8, align 1
  tail call fastcc void @close_file(i32 %2) #12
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
declare extern_weak i32 @__register_atfork(void ()*, void ()*, void ()*, i8*) #8
declare extern_weak i32 @pthread_atfork(void ()*, void ()*, void ()*) #8
define internal fastcc void @drain_unit(%struct.unit* %0, %struct.row* %1) unnamed_addr #9 {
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
  %23 = tail call fastcc i64 @take_counter(%struct.counter* nonnull %22) #12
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
define internal fastcc i64 @take_counter(%struct.counter* %0) unnamed_addr #9 {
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
define internal fastcc i32 @reopen_descriptor(i32 %0, i32 %1) unnamed_addr #2 {
  %3 = alloca [35 x i8], align 1
  %4 = getelementptr inbounds [35 x i8], [35 x i8]* %3, i64 0, i64 0
  %5 = call fastcc i8* @append_string(i8* nonnull %4, i8* getelementptr inbounds ([15 x i8], [15 x i8]* @.str.8, i64 0, i64 0)) #12
  %6 = sext i32 %0 to i64
  %7 = call fastcc i8* @append_decimal(i8* %5, i64 %6, i64 0) #12
  %8 = call fastcc i32 @open_file(i8* nonnull %4, i32 %1) #12
  ret i32 %8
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
  br i1 %9, label %10, label %12
10:
  %11 = tail call fastcc i1 @write_without_signals(i32 2, i8* %1, i64 %2) #12
  br label %28
12:
  %13 = tail call fastcc i1 @has_duplicate(%struct.error_stream* nonnull %0) #13
  br i1 %13, label %14, label %28
14:
  %15 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 1
  %16 = load i32, i32* %15, align 8
  %17 = getelementptr inbounds %struct.error_stream, %struct.error_stream* %0, i64 0, i32 3
  %18 = load i8, i8* %17, align 1
  %19 = icmp eq i8 %18, 0
  br i1 %19, label %22, label %20
20:
  %21 = tail call fastcc i32 @reopen_descriptor(i32 %16, i32 2049) #13
  br label %22
22:
  %23 = phi i32 [ %21, %20 ], [ %16, %14 ]
  %24 = tail call fastcc i1 @write_without_signals(i32 %23, i8* %1, i64 %2) #13
  %25 = load i8, i8* %17, align 1
  %26 = icmp eq i8 %25, 0
  br i1 %26, label %28, label %27
27:
  tail call fastcc void @close_file(i32 %23) #13
  br label %28
28:
  ret void
}
define internal fastcc i1 @write_without_signals(i32 %0, i8* %1, i64 %2) unnamed_addr #2 {
  %4 = tail call fastcc i64 @block_signals() #12
  %5 = tail call fastcc i1 @write_all(i32 %0, i8* %1, i64 %2) #12
  br i1 %5, label %8, label %6
6:
  %7 = tail call fastcc i64 @invoke_kernel(i64 ptrtoint (i64* @discard_write_signal.mask to i64), i64 0, i64 ptrtoint ([2 x i64]* @discard_write_signal.no_timeout to i64), i64 8, i64 0, i64 137) #13
  br label %8
8:
  tail call fastcc void @restore_signals(i64 %4) #12
  ret i1 %5
}
define internal fastcc i64 @block_signals() unnamed_addr #2 {
  %1 = alloca i64, align 8
  %2 = alloca i64, align 8
  store i64 16781312, i64* %1, align 8
  %3 = bitcast i64* %2 to i8*
  store i64 0, i64* %2, align 8
  %4 = ptrtoint i64* %1 to i64
  %5 = ptrtoint i64* %2 to i64
  %6 = call fastcc i64 @invoke_kernel(i64 0, i64 %4, i64 %5, i64 8, i64 0, i64 135) #12
  %7 = load i64, i64* %2, align 8
  ret i64 %7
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
  %12 = tail call fastcc i64 @invoke_kernel(i64 %4, i64 %9, i64 %7, i64 0, i64 0, i64 64) #13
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
  %4 = call fastcc i64 @invoke_kernel(i64 2, i64 %3, i64 0, i64 8, i64 0, i64 135) #12
  ret void
}
define internal fastcc void @sleep_briefly() unnamed_addr #2 {
  %1 = tail call fastcc i64 @invoke_kernel(i64 ptrtoint ([2 x i64]* @sleep_briefly.duration to i64), i64 0, i64 0, i64 0, i64 0, i64 101) #12
  ret void
}
declare extern_weak i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)*, i8*) #8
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
define internal fastcc i32 @open_table_file(i8* %0, i1 %1) unnamed_addr #3 {
  %3 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %4 = getelementptr inbounds %struct.process, %struct.process* %3, i64 0, i32 8, i32 4
  %5 = load i8, i8* %4, align 4
  %6 = icmp ne i8 %5, 0
  %7 = xor i1 %1, true
  %8 = select i1 %7, i1 %6, i1 false
  %9 = select i1 %8, i32 1089, i32 577
  %10 = select i1 %1, i32 193, i32 %9
  %11 = tail call fastcc i32 @open_file(i8* %0, i32 %10) #13
  ret i32 %11
}
define internal fastcc %struct.row* @sort_rows(%struct.row* %0, i1 %1) unnamed_addr #10 {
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
  %16 = tail call fastcc %struct.row* @sort_rows(%struct.row* %10, i1 %1) #12
  %17 = tail call fastcc %struct.row* @sort_rows(%struct.row* %9, i1 %1) #12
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
  %34 = tail call fastcc i32 @compare_keys(%struct.row* nonnull %21, %struct.row* %19, i32 3) #12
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
define internal fastcc i32 @compare_keys(%struct.row* nocapture readonly %0, %struct.row* nocapture readonly %1, i32 %2) unnamed_addr #5 {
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
define internal fastcc nonnull i8* @append_process_id(i8* %0, i32 %1) unnamed_addr #2 {
  %3 = tail call fastcc i32 @get_process_id() #12
  %4 = zext i32 %3 to i64
  %5 = tail call fastcc i8* @append_decimal(i8* %0, i64 %4, i64 0) #12
  %6 = icmp ugt i32 %1, 1
  br i1 %6, label %7, label %11
7:
  %8 = tail call fastcc i8* @append_string(i8* nonnull %5, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.19, i64 0, i64 0)) #12
  %9 = zext i32 %1 to i64
  %10 = tail call fastcc i8* @append_decimal(i8* %8, i64 %9, i64 0) #12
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
