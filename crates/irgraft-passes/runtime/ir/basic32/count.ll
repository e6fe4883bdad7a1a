; Generated from count.c by `cargo xtask runtime`.
source_filename = "count.c"
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-unknown-linux-gnueabihf"
%struct.image = type { %struct.process*, %struct.unit* }
%struct.process = type { %struct.error_stream, %struct.row*, i32, i32, i32, i32, i8, i8, %struct.output_path }
%struct.error_stream = type { i8 }
%struct.row = type { i64, %struct.row*, i8*, i8 }
%struct.output_path = type { [512 x i8], [560 x i8], i32, i32, i8, i8 }
%struct.unit = type { %union.anon, [0 x %struct.counter] }
%union.anon = type { %struct.anon, [556 x i8] }
%struct.anon = type { [1 x %struct.counter*], %struct.unit*, i8*, i32, i32 }
%struct.counter = type { [2 x i32] }
@image = local_unnamed_addr global %struct.image zeroinitializer, align 4
@.str.1 = private unnamed_addr constant [16 x i8] c"IRGRAFT_COUNTS=\00", align 1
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
define void @increment(%struct.unit* nocapture %0, i32 %1) local_unnamed_addr #0 {
  %3 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 1, i32 %1, i32 0, i32 0
  %4 = atomicrmw add i32* %3, i32 1 monotonic, align 4
  %5 = icmp eq i32 %4, -1
  br i1 %5, label %6, label %9, !prof !7
6:
  %7 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 1, i32 %1, i32 0, i32 1
  %8 = atomicrmw add i32* %7, i32 1 monotonic, align 4
  br label %9
9:
  ret void
}
define void @load(%struct.unit* %0, i32 %1, i8* %2, i32 %3) local_unnamed_addr #1 {
  %5 = alloca i8*, align 4
  %6 = alloca [32 x i8], align 1
  %7 = tail call i32* @__errno_location() #10
  %8 = load i32, i32* %7, align 4
  %9 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  %10 = icmp eq %struct.process* %9, null
  br i1 %10, label %11, label %74
11:
  %12 = tail call fastcc i8* @allocate(i32 1112) #10
  store i8* %12, i8** bitcast (%struct.image* @image to i8**), align 4
  %13 = icmp eq i8* %12, null
  br i1 %13, label %84, label %14
14:
  %15 = getelementptr inbounds i8, i8* %12, i32 24
  %16 = load i8, i8* %15, align 4
  %17 = icmp eq i8 %16, 0
  br i1 %17, label %18, label %74
18:
  store i8 1, i8* %15, align 4
  %19 = getelementptr inbounds [32 x i8], [32 x i8]* %6, i32 0, i32 0
  %20 = call fastcc i8* @append_string(i8* nonnull %19, i8* getelementptr inbounds ([16 x i8], [16 x i8]* @.str.1, i32 0, i32 0)) #10
  %21 = getelementptr inbounds i8, i8* %20, i32 -1
  store i8 0, i8* %21, align 1
  %22 = call i8* @getenv(i8* nonnull %19) #10
  %23 = icmp eq i8* %22, null
  br i1 %23, label %74, label %24
24:
  %25 = load i8, i8* %22, align 1
  %26 = icmp eq i8 %25, 0
  br i1 %26, label %74, label %27
27:
  %28 = getelementptr inbounds i8, i8* %12, i32 28
  switch i8 %25, label %29 [
    i8 47, label %43
    i8 92, label %43
  ]
29:
  %30 = getelementptr inbounds i8, i8* %22, i32 1
  %31 = load i8, i8* %30, align 1
  %32 = icmp eq i8 %31, 58
  br i1 %32, label %43, label %33
33:
  %34 = bitcast i8** %5 to i8*
  store volatile i8* bitcast (i8* (i8*, i32)* @getcwd to i8*), i8** %5, align 4
  %35 = load volatile i8*, i8** %5, align 4
  %36 = icmp eq i8* %35, null
  br i1 %36, label %43, label %37
37:
  %38 = call i8* @getcwd(i8* nonnull %28, i32 510) #10
  %39 = icmp eq i8* %38, null
  br i1 %39, label %43, label %40
40:
  %41 = call fastcc i8* @skip_string(i8* nonnull %28) #10
  %42 = getelementptr inbounds i8, i8* %41, i32 -1
  store i8 47, i8* %42, align 1
  br label %43
43:
  %44 = phi i8* [ %28, %29 ], [ %41, %40 ], [ %28, %37 ], [ %28, %27 ], [ %28, %27 ], [ %28, %33 ]
  %45 = ptrtoint i8* %44 to i32
  %46 = ptrtoint i8* %28 to i32
  %47 = sub i32 %45, %46
  %48 = getelementptr inbounds i8, i8* %12, i32 1100
  %49 = bitcast i8* %48 to i32*
  store i32 %47, i32* %49, align 4
  %50 = call fastcc i32 @get_process_id() #10
  %51 = getelementptr inbounds i8, i8* %12, i32 1104
  %52 = bitcast i8* %51 to i32*
  store i32 %50, i32* %52, align 4
  %53 = call fastcc i8* @strip_prefix(i8* nonnull %22, i8* getelementptr inbounds ([6 x i8], [6 x i8]* @.str.2, i32 0, i32 0)) #10
  %54 = icmp eq i8* %53, null
  br i1 %54, label %58, label %55
55:
  %56 = call fastcc i8* @strip_prefix(i8* nonnull %22, i8* getelementptr inbounds ([10 x i8], [10 x i8]* @.str.3, i32 0, i32 0)) #10
  %57 = icmp eq i8* %56, null
  br label %58
58:
  %59 = phi i1 [ false, %43 ], [ %57, %55 ]
  %60 = getelementptr inbounds i8, i8* %12, i32 1108
  %61 = zext i1 %59 to i8
  store i8 %61, i8* %60, align 4
  %62 = call fastcc i8* @skip_string(i8* nonnull %22) #10
  %63 = ptrtoint i8* %62 to i32
  %64 = ptrtoint i8* %22 to i32
  %65 = sub i32 %63, %64
  %66 = getelementptr inbounds i8, i8* %12, i32 540
  %67 = ptrtoint i8* %66 to i32
  %68 = sub i32 %67, %45
  %69 = icmp sgt i32 %65, %68
  %70 = getelementptr inbounds i8, i8* %12, i32 1109
  %71 = zext i1 %69 to i8
  store i8 %71, i8* %70, align 1
  %72 = select i1 %69, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.4, i32 0, i32 0), i8* %22
  %73 = call fastcc i8* @append_string(i8* nonnull %44, i8* %72) #10
  br label %74
74:
  %75 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  %76 = getelementptr inbounds %struct.process, %struct.process* %75, i32 0, i32 4
  %77 = load i32, i32* %76, align 4
  %78 = add i32 %77, 1
  store i32 %78, i32* %76, align 4
  %79 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 2
  store i8* %2, i8** %79, align 8
  %80 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 4
  store i32 %3, i32* %80, align 8
  %81 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 3
  store i32 %1, i32* %81, align 4
  %82 = load %struct.unit*, %struct.unit** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 1), align 4
  %83 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 1
  store %struct.unit* %82, %struct.unit** %83, align 4
  store %struct.unit* %0, %struct.unit** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 1), align 4
  br label %84
84:
  %85 = call i32* @__errno_location() #10
  store i32 %8, i32* %85, align 4
  ret void
}
declare i32* @__errno_location() local_unnamed_addr #3
define void @unload(%struct.unit* %0) local_unnamed_addr #1 {
  %2 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 3
  %3 = load i32, i32* %2, align 4
  %4 = icmp eq i32 %3, 0
  br i1 %4, label %206, label %5
5:
  %6 = tail call i32* @__errno_location() #10
  %7 = load i32, i32* %6, align 4
  %8 = load %struct.process*, %struct.process** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  %9 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 5
  %10 = load i32, i32* %9, align 4
  %11 = tail call fastcc i32 @get_process_id() #12
  %12 = icmp eq i32 %10, %11
  br i1 %12, label %17, label %13
13:
  %14 = tail call fastcc i32 @get_process_id() #12
  store i32 %14, i32* %9, align 4
  %15 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 1
  store %struct.row* null, %struct.row** %15, align 4
  %16 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 7
  store i8 0, i8* %16, align 1
  br label %17
17:
  tail call fastcc void @collect_unit(%struct.process* nonnull %8, %struct.unit* nonnull %0) #12
  br label %18
18:
  %19 = phi %struct.unit** [ getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 1), %17 ], [ %22, %18 ]
  %20 = load %struct.unit*, %struct.unit** %19, align 4
  %21 = icmp eq %struct.unit* %20, %0
  %22 = getelementptr inbounds %struct.unit, %struct.unit* %20, i32 0, i32 0, i32 0, i32 1
  br i1 %21, label %23, label %18
23:
  %24 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 1
  %25 = load %struct.unit*, %struct.unit** %24, align 4
  store %struct.unit* %25, %struct.unit** %19, align 4
  %26 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 4
  %27 = load i32, i32* %26, align 4
  %28 = add i32 %27, -1
  store i32 %28, i32* %26, align 4
  %29 = icmp eq i32 %28, 0
  br i1 %29, label %30, label %204
30:
  %31 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 1
  %32 = load %struct.row*, %struct.row** %31, align 4
  %33 = icmp eq %struct.row* %32, null
  br i1 %33, label %204, label %34
34:
  %35 = tail call fastcc %struct.row* @sort_rows(%struct.row* nonnull %32, i1 zeroext false) #10
  br label %36
36:
  %37 = phi %struct.row* [ %35, %34 ], [ %42, %60 ]
  %38 = getelementptr inbounds %struct.row, %struct.row* %37, i32 0, i32 1
  %39 = getelementptr inbounds %struct.row, %struct.row* %37, i32 0, i32 0
  %40 = load %struct.row*, %struct.row** %38, align 8
  br label %41
41:
  %42 = phi %struct.row* [ %40, %36 ], [ %53, %47 ]
  %43 = icmp eq %struct.row* %42, null
  br i1 %43, label %61, label %44
44:
  %45 = tail call fastcc i32 @compare_keys(%struct.row* nonnull %37, %struct.row* nonnull %42, i32 3) #10
  %46 = icmp eq i32 %45, 0
  br i1 %46, label %47, label %54
47:
  %48 = getelementptr inbounds %struct.row, %struct.row* %42, i32 0, i32 0
  %49 = load i64, i64* %48, align 8
  %50 = load i64, i64* %39, align 8
  %51 = add i64 %50, %49
  store i64 %51, i64* %39, align 8
  %52 = getelementptr inbounds %struct.row, %struct.row* %42, i32 0, i32 1
  %53 = load %struct.row*, %struct.row** %52, align 8
  store %struct.row* %53, %struct.row** %38, align 8
  br label %41
54:
  %55 = tail call fastcc i32 @compare_keys(%struct.row* nonnull %37, %struct.row* nonnull %42, i32 1) #10
  %56 = icmp eq i32 %55, 0
  br i1 %56, label %57, label %60
57:
  %58 = getelementptr inbounds %struct.row, %struct.row* %42, i32 0, i32 3
  store i8 1, i8* %58, align 8
  %59 = getelementptr inbounds %struct.row, %struct.row* %37, i32 0, i32 3
  store i8 1, i8* %59, align 8
  br label %60
60:
  br label %36
61:
  %62 = tail call fastcc %struct.row* @sort_rows(%struct.row* %35, i1 zeroext true) #10
  store %struct.row* %62, %struct.row** %31, align 4
  %63 = getelementptr inbounds %struct.row, %struct.row* %62, i32 0, i32 0
  %64 = load i64, i64* %63, align 8
  %65 = icmp eq i64 %64, 0
  br i1 %65, label %204, label %66
66:
  %67 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 2
  %68 = load i32, i32* %67, align 4
  %69 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 3
  %70 = load i32, i32* %69, align 4
  %71 = mul i32 %68, 28
  %72 = add i32 %71, 28
  %73 = add i32 %72, %70
  %74 = tail call fastcc i8* @allocate(i32 %73) #10
  %75 = icmp eq i8* %74, null
  br i1 %75, label %109, label %76
76:
  %77 = tail call fastcc i8* @append_string(i8* nonnull %74, i8* getelementptr inbounds ([24 x i8], [24 x i8]* @.str.9, i32 0, i32 0)) #10
  br label %78
78:
  %79 = phi i8* [ %77, %76 ], [ %106, %104 ]
  %80 = phi %struct.row* [ %62, %76 ], [ %108, %104 ]
  %81 = icmp eq %struct.row* %80, null
  br i1 %81, label %110, label %82
82:
  %83 = getelementptr inbounds %struct.row, %struct.row* %80, i32 0, i32 0
  %84 = load i64, i64* %83, align 8
  %85 = icmp eq i64 %84, 0
  br i1 %85, label %110, label %86
86:
  %87 = tail call fastcc i8* @append_decimal(i8* %79, i64 %84, i32 12) #10
  %88 = tail call fastcc i8* @append_string(i8* nonnull %87, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.10, i32 0, i32 0)) #10
  %89 = getelementptr inbounds %struct.row, %struct.row* %80, i32 0, i32 2
  %90 = load i8*, i8** %89, align 4
  %91 = tail call fastcc i8* @append_string(i8* %88, i8* %90) #10
  %92 = load i8*, i8** %89, align 4
  %93 = tail call fastcc i8* @skip_string(i8* %92) #10
  %94 = getelementptr inbounds %struct.row, %struct.row* %80, i32 0, i32 3
  %95 = load i8, i8* %94, align 8
  %96 = icmp eq i8 %95, 0
  br i1 %96, label %104, label %97
97:
  %98 = load i8, i8* %93, align 1
  %99 = icmp eq i8 %98, 0
  br i1 %99, label %104, label %100
100:
  %101 = tail call fastcc i8* @append_string(i8* %91, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @.str.11, i32 0, i32 0)) #10
  %102 = tail call fastcc i8* @append_string(i8* %101, i8* nonnull %93) #10
  %103 = tail call fastcc i8* @append_string(i8* %102, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.12, i32 0, i32 0)) #10
  br label %104
104:
  %105 = phi i8* [ %103, %100 ], [ %91, %97 ], [ %91, %86 ]
  %106 = getelementptr inbounds i8, i8* %105, i32 1
  store i8 10, i8* %105, align 1
  %107 = getelementptr inbounds %struct.row, %struct.row* %80, i32 0, i32 1
  %108 = load %struct.row*, %struct.row** %107, align 8
  br label %78
109:
  tail call fastcc void @write_error_string(i8* getelementptr inbounds ([44 x i8], [44 x i8]* @.str.6, i32 0, i32 0)) #10
  br label %204
110:
  %111 = ptrtoint i8* %79 to i32
  %112 = ptrtoint i8* %74 to i32
  %113 = sub i32 %111, %112
  %114 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 0, i32 0
  %115 = load i8, i8* %114, align 4
  %116 = icmp eq i8 %115, 0
  br i1 %116, label %196, label %117
117:
  %118 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 7
  %119 = load i8, i8* %118, align 1
  %120 = icmp eq i8 %119, 0
  %121 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 1, i32 0
  br i1 %120, label %124, label %122
122:
  %123 = tail call fastcc i32 @open_table_file(i8* nonnull %121, i1 zeroext false) #10
  br label %189
124:
  %125 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 5
  %126 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 2
  %127 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 1, i32 512
  %128 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 4
  %129 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 3
  br label %130
130:
  %131 = phi i32 [ 0, %124 ], [ %188, %186 ]
  %132 = phi i32 [ -17, %124 ], [ %187, %186 ]
  %133 = icmp eq i32 %132, -17
  %134 = icmp ult i32 %131, 10000
  %135 = select i1 %133, i1 %134, i1 false
  br i1 %135, label %136, label %189
136:
  %137 = phi i1 [ %159, %158 ], [ false, %130 ]
  %138 = phi i8* [ %160, %158 ], [ %121, %130 ]
  %139 = phi i32 [ %164, %158 ], [ 0, %130 ]
  %140 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 0, i32 %139
  %141 = load i8, i8* %140, align 1
  %142 = icmp eq i8 %141, 0
  br i1 %142, label %146, label %143
143:
  %144 = load i8, i8* %125, align 1
  %145 = icmp eq i8 %144, 0
  br i1 %145, label %147, label %146
146:
  store i8 0, i8* %138, align 1
  br i1 %137, label %180, label %165
147:
  %148 = load i32, i32* %126, align 4
  %149 = icmp ult i32 %139, %148
  br i1 %149, label %156, label %150
150:
  %151 = tail call fastcc i8* @strip_prefix(i8* nonnull %140, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @.str.13, i32 0, i32 0)) #10
  %152 = icmp eq i8* %151, null
  br i1 %152, label %156, label %153
153:
  %154 = tail call fastcc i8* @append_process_id(i8* nonnull %138, i32 %131) #10
  %155 = add i32 %139, 1
  br label %158
156:
  %157 = getelementptr inbounds i8, i8* %138, i32 1
  store i8 %141, i8* %138, align 1
  br label %158
158:
  %159 = phi i1 [ true, %153 ], [ %137, %156 ]
  %160 = phi i8* [ %154, %153 ], [ %157, %156 ]
  %161 = phi i32 [ %155, %153 ], [ %139, %156 ]
  %162 = icmp uge i8* %160, %127
  %163 = zext i1 %162 to i8
  store i8 %163, i8* %125, align 1
  %164 = add i32 %161, 1
  br label %136
165:
  %166 = load i8, i8* %128, align 4
  %167 = icmp eq i8 %166, 0
  br i1 %167, label %168, label %180
168:
  %169 = load i8, i8* %125, align 1
  %170 = icmp eq i8 %169, 0
  br i1 %170, label %171, label %186
171:
  %172 = icmp eq i32 %131, 0
  br i1 %172, label %173, label %177
173:
  %174 = tail call fastcc i32 @get_process_id() #10
  %175 = load i32, i32* %129, align 4
  %176 = icmp eq i32 %174, %175
  br i1 %176, label %180, label %177
177:
  %178 = tail call fastcc i8* @append_string(i8* nonnull %138, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @.str.14, i32 0, i32 0)) #10
  %179 = tail call fastcc i8* @append_process_id(i8* %178, i32 %131) #10
  br label %180
180:
  %181 = phi i1 [ false, %173 ], [ true, %146 ], [ false, %165 ], [ true, %177 ]
  %182 = load i8, i8* %125, align 1
  %183 = icmp eq i8 %182, 0
  br i1 %183, label %184, label %186
184:
  %185 = tail call fastcc i32 @open_table_file(i8* nonnull %121, i1 zeroext %181) #10
  br label %186
186:
  %187 = phi i32 [ %185, %184 ], [ -1, %180 ], [ -1, %168 ]
  %188 = add nuw nsw i32 %131, 1
  br label %130
189:
  %190 = phi i32 [ %123, %122 ], [ %132, %130 ]
  %191 = icmp sgt i32 %190, -1
  br i1 %191, label %192, label %195
192:
  %193 = tail call fastcc zeroext i1 @write_without_signals(i32 %190, i8* nonnull %74, i32 %113) #10
  %194 = tail call i32 @close(i32 %190) #10
  br i1 %193, label %198, label %195
195:
  tail call fastcc void @write_error_string(i8* getelementptr inbounds ([25 x i8], [25 x i8]* @.str.7, i32 0, i32 0)) #10
  tail call fastcc void @write_error_string(i8* nonnull %121) #10
  tail call fastcc void @write_error_string(i8* getelementptr inbounds ([21 x i8], [21 x i8]* @.str.8, i32 0, i32 0)) #10
  br label %196
196:
  tail call fastcc void @write_error(i8* nonnull %74, i32 %113) #10
  %197 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 7
  store i8 0, i8* %197, align 1
  br label %203
198:
  %199 = getelementptr inbounds %struct.process, %struct.process* %8, i32 0, i32 8, i32 4
  %200 = load i8, i8* %199, align 4
  %201 = icmp eq i8 %200, 0
  %202 = xor i8 %200, 1
  store i8 %202, i8* %118, align 1
  br i1 %201, label %204, label %203
203:
  store %struct.row* null, %struct.row** %31, align 4
  br label %204
204:
  %205 = tail call i32* @__errno_location() #10
  store i32 %7, i32* %205, align 4
  br label %206
206:
  ret void
}
define internal fastcc i32 @get_process_id() unnamed_addr #1 {
  %1 = alloca i8*, align 4
  %2 = bitcast i8** %1 to i8*
  store volatile i8* bitcast (i32 ()* @getpid to i8*), i8** %1, align 4
  %3 = load volatile i8*, i8** %1, align 4
  %4 = icmp eq i8* %3, null
  br i1 %4, label %7, label %5
5:
  %6 = tail call i32 @getpid() #10
  br label %7
7:
  %8 = phi i32 [ %6, %5 ], [ 0, %0 ]
  ret i32 %8
}
define internal fastcc void @collect_unit(%struct.process* nocapture %0, %struct.unit* %1) unnamed_addr #4 {
  %3 = getelementptr inbounds %struct.unit, %struct.unit* %1, i32 0, i32 0, i32 0, i32 3
  %4 = load i32, i32* %3, align 4
  %5 = mul i32 %4, 24
  %6 = getelementptr inbounds %struct.unit, %struct.unit* %1, i32 0, i32 0, i32 0, i32 4
  %7 = load i32, i32* %6, align 8
  %8 = add i32 %5, %7
  %9 = tail call fastcc i8* @allocate(i32 %8) #12
  %10 = bitcast i8* %9 to %struct.row*
  %11 = icmp eq i8* %9, null
  br i1 %11, label %12, label %13
12:
  tail call fastcc void @write_error_string(i8* getelementptr inbounds ([49 x i8], [49 x i8]* @.str.5, i32 0, i32 0)) #12
  br label %59
13:
  tail call fastcc void @drain_unit(%struct.unit* nonnull %1, %struct.row* nonnull %10) #12
  %14 = load i32, i32* %3, align 4
  %15 = getelementptr inbounds %struct.row, %struct.row* %10, i32 %14
  %16 = bitcast %struct.row* %15 to i8*
  %17 = getelementptr inbounds %struct.unit, %struct.unit* %1, i32 0, i32 0, i32 0, i32 2
  %18 = load i8*, i8** %17, align 8
  %19 = getelementptr inbounds %struct.process, %struct.process* %0, i32 0, i32 1
  %20 = getelementptr inbounds %struct.process, %struct.process* %0, i32 0, i32 2
  %21 = getelementptr inbounds %struct.process, %struct.process* %0, i32 0, i32 3
  br label %22
22:
  %23 = phi i8* [ %18, %13 ], [ %30, %56 ]
  %24 = phi %struct.row* [ %10, %13 ], [ %58, %56 ]
  %25 = phi i8* [ %16, %13 ], [ %57, %56 ]
  %26 = icmp eq %struct.row* %24, %15
  br i1 %26, label %59, label %27
27:
  %28 = tail call fastcc i8* @skip_string(i8* %23) #12
  %29 = tail call fastcc i8* @skip_string(i8* nonnull %28) #12
  %30 = tail call fastcc i8* @skip_string(i8* nonnull %29) #12
  %31 = getelementptr inbounds %struct.row, %struct.row* %24, i32 0, i32 0
  %32 = load i64, i64* %31, align 8
  %33 = icmp eq i64 %32, 0
  br i1 %33, label %34, label %37
34:
  %35 = load i8, i8* %28, align 1
  %36 = icmp eq i8 %35, 0
  br i1 %36, label %56, label %37
37:
  %38 = getelementptr inbounds %struct.row, %struct.row* %24, i32 0, i32 2
  store i8* %25, i8** %38, align 4
  %39 = load %struct.row*, %struct.row** %19, align 4
  %40 = getelementptr inbounds %struct.row, %struct.row* %24, i32 0, i32 1
  store %struct.row* %39, %struct.row** %40, align 8
  store %struct.row* %24, %struct.row** %19, align 4
  %41 = load i32, i32* %20, align 4
  %42 = add i32 %41, 1
  store i32 %42, i32* %20, align 4
  %43 = ptrtoint i8* %30 to i32
  %44 = ptrtoint i8* %23 to i32
  %45 = sub i32 %43, %44
  %46 = load i32, i32* %21, align 4
  %47 = add i32 %45, %46
  store i32 %47, i32* %21, align 4
  br label %48
48:
  %49 = phi i8* [ %23, %37 ], [ %53, %52 ]
  %50 = phi i8* [ %25, %37 ], [ %55, %52 ]
  %51 = icmp eq i8* %49, %30
  br i1 %51, label %56, label %52
52:
  %53 = getelementptr inbounds i8, i8* %49, i32 1
  %54 = load i8, i8* %49, align 1
  %55 = getelementptr inbounds i8, i8* %50, i32 1
  store i8 %54, i8* %50, align 1
  br label %48
56:
  %57 = phi i8* [ %25, %34 ], [ %50, %48 ]
  %58 = getelementptr inbounds %struct.row, %struct.row* %24, i32 1
  br label %22
59:
  ret void
}
define internal fastcc i8* @allocate(i32 %0) unnamed_addr #1 {
  %2 = tail call i8* @calloc(i32 %0, i32 1) #10
  ret i8* %2
}
declare i8* @calloc(i32, i32) local_unnamed_addr #3
define internal fastcc i8* @append_string(i8* writeonly %0, i8* nocapture readonly %1) unnamed_addr #5 {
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
declare i8* @getenv(i8*) local_unnamed_addr #3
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
declare extern_weak i8* @getcwd(i8*, i32) #3
define internal fastcc void @drain_unit(%struct.unit* %0, %struct.row* %1) unnamed_addr #7 {
  %3 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 0, i32 0, i32 3
  %4 = icmp ne %struct.row* %1, null
  br label %6
5:
  ret void
6:
  %7 = phi i32 [ 0, %2 ], [ %20, %19 ]
  %8 = load i32, i32* %3, align 4
  %9 = icmp ult i32 %7, %8
  br i1 %9, label %10, label %5
10:
  %11 = getelementptr inbounds %struct.unit, %struct.unit* %0, i32 0, i32 1, i32 %7
  %12 = tail call fastcc i64 @take_counter(%struct.counter* nonnull %11) #12
  %13 = icmp ne i64 %12, 0
  %14 = select i1 %4, i1 %13, i1 false
  br i1 %14, label %15, label %19
15:
  %16 = getelementptr inbounds %struct.row, %struct.row* %1, i32 %7, i32 0
  %17 = load i64, i64* %16, align 8
  %18 = add i64 %17, %12
  store i64 %18, i64* %16, align 8
  br label %19
19:
  %20 = add nuw i32 %7, 1
  br label %6
}
define internal fastcc i64 @take_counter(%struct.counter* %0) unnamed_addr #7 {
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
declare extern_weak i32 @getpid() #3
define internal fastcc void @write_error_string(i8* %0) unnamed_addr #4 {
  %2 = tail call fastcc i8* @skip_string(i8* %0) #12
  %3 = ptrtoint i8* %2 to i32
  %4 = ptrtoint i8* %0 to i32
  %5 = xor i32 %4, -1
  %6 = add i32 %3, %5
  tail call fastcc void @write_error(i8* %0, i32 %6) #12
  ret void
}
define internal fastcc void @write_error(i8* %0, i32 %1) unnamed_addr #4 {
  %3 = tail call fastcc zeroext i1 @write_without_signals(i32 2, i8* %0, i32 %1) #12
  ret void
}
define internal fastcc zeroext i1 @write_without_signals(i32 %0, i8* %1, i32 %2) unnamed_addr #4 {
  %4 = tail call fastcc zeroext i1 @write_all(i32 %0, i8* %1, i32 %2) #12
  ret i1 %4
}
define internal fastcc zeroext i1 @write_all(i32 %0, i8* %1, i32 %2) unnamed_addr #4 {
  br label %4
4:
  %5 = phi i8* [ %12, %11 ], [ %1, %3 ]
  %6 = phi i32 [ %13, %11 ], [ %2, %3 ]
  %7 = icmp eq i32 %6, 0
  br i1 %7, label %23, label %8
8:
  %9 = tail call i32 @write(i32 %0, i8* %5, i32 %6) #10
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
  %17 = tail call i32* @__errno_location() #10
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
declare i32 @write(i32, i8*, i32) local_unnamed_addr #3
define internal fastcc i32 @open_table_file(i8* %0, i1 zeroext %1) unnamed_addr #1 {
  %3 = alloca i8*, align 4
  br i1 %1, label %4, label %11
4:
  %5 = bitcast i8** %3 to i8*
  store volatile i8* bitcast (i32 (i8*, i32)* @access to i8*), i8** %3, align 4
  %6 = load volatile i8*, i8** %3, align 4
  %7 = icmp eq i8* %6, null
  br i1 %7, label %11, label %8
8:
  %9 = tail call i32 @access(i8* %0, i32 0) #10
  %10 = icmp eq i32 %9, 0
  br i1 %10, label %13, label %11
11:
  %12 = tail call i32 @creat(i8* %0, i32 438) #10
  br label %13
13:
  %14 = phi i32 [ %12, %11 ], [ -17, %8 ]
  ret i32 %14
}
define internal fastcc %struct.row* @sort_rows(%struct.row* %0, i1 zeroext %1) unnamed_addr #8 {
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
define internal fastcc nonnull i8* @append_decimal(i8* %0, i64 %1, i32 %2) unnamed_addr #9 {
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
declare extern_weak i32 @access(i8*, i32) #3
declare i32 @creat(i8*, i32) local_unnamed_addr #3
define internal fastcc nonnull i8* @append_process_id(i8* %0, i32 %1) unnamed_addr #4 {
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
declare i32 @close(i32) local_unnamed_addr #3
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
!7 = !{!"branch_weights", i32 1, i32 2000}
