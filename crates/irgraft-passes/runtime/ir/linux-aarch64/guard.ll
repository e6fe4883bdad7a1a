; Generated from guard.c by `cargo xtask runtime`.
source_filename = "guard.c"
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"
%struct.image = type { i8* ()*, i8* ()*, i8* }
%struct.owner_search = type { i8*, i8*, i64 }
%struct.image_info = type { i8*, i8* }
%struct.image_iteration = type { i1 (%struct.image_info*, i8*)*, i8*, i32, i8 }
%struct.program_header = type { i32, i64, i64, i64, i64, i64, [2 x i32] }
%struct.loaded_image = type { i8*, i8*, %struct.program_header*, i16 }
%struct.note = type { i32, i32, i32, [8 x i8], i32 }
@image = global %struct.image { i8* ()* null, i8* ()* @get_thread_flags, i8* null }, align 8
@note_type = external local_unnamed_addr constant i32, align 4
@thread_flags = internal thread_local global [2 x i8] zeroinitializer, align 1
@global_flags = internal global [2 x i8] zeroinitializer, align 1
@probes = internal global [4 x i8*] [i8* getelementptr ([0 x i8], [0 x i8]* @__libc_start_main, i32 0, i64 1), i8* getelementptr ([0 x i8], [0 x i8]* @__libc_init, i32 0, i64 1), i8* getelementptr (i8, i8* bitcast (i8*** @__environ to i8*), i64 1), i8* getelementptr ([0 x i8], [0 x i8]* @__ehdr_start, i32 0, i64 1)], align 8
@__libc_start_main = extern_weak global [0 x i8], align 1
@__libc_init = extern_weak global [0 x i8], align 1
@__environ = extern_weak global i8**, align 8
@__ehdr_start = extern_weak hidden global [0 x i8], align 1
define internal i8* @get_thread_flags() #0 {
  ret i8* getelementptr inbounds ([2 x i8], [2 x i8]* @thread_flags, i64 0, i64 0)
}
define void @load() local_unnamed_addr #1 {
  %1 = alloca i8*, align 8
  %2 = alloca %struct.owner_search, align 8
  %3 = load i8*, i8** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2), align 8
  %4 = icmp eq i8* %3, null
  br i1 %4, label %5, label %31
5:
  %6 = tail call i64 asm sideeffect "mrs $0, tpidr_el0", "=r"() #9
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %29, label %8
8:
  store volatile i8* ()* @get_thread_flags, i8* ()** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %9 = load i32, i32* @note_type, align 4
  tail call fastcc void @visit_images(i32 %9, i1 (%struct.image_info*, i8*)* nonnull @open_guard, i8* null) #10
  %10 = bitcast %struct.owner_search* %2 to i8*
  %11 = getelementptr inbounds %struct.owner_search, %struct.owner_search* %2, i64 0, i32 0
  store i8* bitcast (%struct.image* @image to i8*), i8** %11, align 8
  %12 = getelementptr inbounds %struct.owner_search, %struct.owner_search* %2, i64 0, i32 1
  store i8* null, i8** %12, align 8
  %13 = getelementptr inbounds %struct.owner_search, %struct.owner_search* %2, i64 0, i32 2
  store i64 16, i64* %13, align 8
  call fastcc void @visit_images(i32 %9, i1 (%struct.image_info*, i8*)* nonnull @check_owner, i8* nonnull %10) #11
  %14 = load i8*, i8** %11, align 8
  store i8* %14, i8** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2), align 8
  %15 = load i8*, i8** %12, align 8
  %16 = icmp eq i8* %15, null
  %17 = bitcast i8* %14 to %struct.image*
  br i1 %16, label %25, label %18
18:
  %19 = bitcast i8** %1 to i8*
  store volatile i8* bitcast (i8* (i8*, i32)* @dlopen to i8*), i8** %1, align 8
  %20 = load volatile i8*, i8** %1, align 8
  %21 = icmp eq i8* %20, null
  br i1 %21, label %25, label %22
22:
  %23 = call i8* @dlopen(i8* nonnull %15, i32 1) #11
  %24 = load %struct.image*, %struct.image** bitcast (i8** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 2) to %struct.image**), align 8
  br label %25
25:
  %26 = phi %struct.image* [ %17, %8 ], [ %17, %18 ], [ %24, %22 ]
  %27 = getelementptr inbounds %struct.image, %struct.image* %26, i64 0, i32 1
  %28 = load i8* ()*, i8* ()** %27, align 8
  br label %29
29:
  %30 = phi i8* ()* [ %28, %25 ], [ @get_global_flags, %5 ]
  store volatile i8* ()* %30, i8* ()** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  br label %31
31:
  ret void
}
define internal i8* @get_global_flags() #2 {
  ret i8* getelementptr inbounds ([2 x i8], [2 x i8]* @global_flags, i64 0, i64 0)
}
define internal fastcc void @visit_images(i32 %0, i1 (%struct.image_info*, i8*)* %1, i8* %2) unnamed_addr #1 {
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
  %15 = call i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)* nonnull @visit_loaded_image, i8* nonnull %6) #11
  br label %16
16:
  ret void
}
define internal i1 @open_guard(%struct.image_info* nocapture readonly %0, i8* nocapture readnone %1) #3 {
  %3 = bitcast %struct.image_info* %0 to %struct.image**
  %4 = load %struct.image*, %struct.image** %3, align 8
  %5 = getelementptr inbounds %struct.image, %struct.image* %4, i64 0, i32 0
  %6 = load volatile i8* ()*, i8* ()** %5, align 8
  %7 = icmp eq i8* ()* %6, null
  br i1 %7, label %8, label %11
8:
  %9 = getelementptr inbounds %struct.image, %struct.image* %4, i64 0, i32 1
  %10 = load i8* ()*, i8* ()** %9, align 8
  store volatile i8* ()* %10, i8* ()** %5, align 8
  br label %11
11:
  ret i1 false
}
define i8* @enter(i64 %0) local_unnamed_addr #4 {
  %2 = load volatile i8* ()*, i8* ()** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %3 = icmp eq i8* ()* %2, null
  br i1 %3, label %4, label %6, !prof !8
4:
  %5 = tail call fastcc i1 @try_load() #10
  br i1 %5, label %6, label %13
6:
  %7 = load volatile i8* ()*, i8* ()** getelementptr inbounds (%struct.image, %struct.image* @image, i64 0, i32 0), align 8
  %8 = tail call i8* %7() #11
  %9 = getelementptr inbounds i8, i8* %8, i64 %0
  %10 = load volatile i8, i8* %9, align 1
  %11 = icmp eq i8 %10, 0
  br i1 %11, label %12, label %13
12:
  store volatile i8 1, i8* %9, align 1
  br label %13
13:
  %14 = phi i8* [ null, %4 ], [ %9, %12 ], [ null, %6 ]
  ret i8* %14
}
define internal fastcc i1 @try_load() unnamed_addr #1 {
  %1 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 0), align 8
  %2 = icmp eq i8* %1, inttoptr (i64 1 to i8*)
  br i1 %2, label %3, label %6
3:
  %4 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 1), align 8
  %5 = icmp eq i8* %4, inttoptr (i64 1 to i8*)
  br i1 %5, label %38, label %6
6:
  %7 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 2), align 8
  %8 = load volatile i8*, i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @probes, i64 0, i64 3), align 8
  %9 = icmp ugt i8* %7, inttoptr (i64 1 to i8*)
  %10 = icmp ugt i8* %8, inttoptr (i64 1 to i8*)
  %11 = select i1 %9, i1 %10, i1 false
  br i1 %11, label %12, label %39
12:
  %13 = getelementptr inbounds i8, i8* %7, i64 -1
  %14 = bitcast i8* %13 to i8***
  %15 = load i8**, i8*** %14, align 8
  %16 = icmp eq i8** %15, null
  br i1 %16, label %39, label %17
17:
  %18 = getelementptr inbounds i8, i8* %8, i64 -1
  %19 = getelementptr inbounds i8, i8* %8, i64 31
  %20 = bitcast i8* %19 to i64*
  %21 = load i64, i64* %20, align 8
  %22 = getelementptr inbounds i8, i8* %18, i64 %21
  %23 = bitcast i8* %22 to %struct.program_header*
  %24 = getelementptr inbounds i8, i8* %8, i64 55
  %25 = bitcast i8* %24 to i16*
  %26 = load i16, i16* %25, align 8
  %27 = zext i16 %26 to i64
  br label %28
28:
  %29 = phi i64 [ 0, %17 ], [ %35, %31 ]
  %30 = icmp eq i64 %29, %27
  br i1 %30, label %39, label %31
31:
  %32 = getelementptr inbounds %struct.program_header, %struct.program_header* %23, i64 %29, i32 0
  %33 = load i32, i32* %32, align 8
  %34 = icmp eq i32 %33, 3
  %35 = add nuw nsw i64 %29, 1
  br i1 %34, label %36, label %28
36:
  %37 = icmp ult i64 %29, %27
  br i1 %37, label %38, label %39
38:
  tail call void @load() #10
  br label %39
39:
  %40 = phi i1 [ false, %36 ], [ true, %38 ], [ false, %12 ], [ false, %6 ], [ false, %28 ]
  ret i1 %40
}
declare extern_weak i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)*, i8*) #6
define internal i32 @visit_loaded_image(%struct.loaded_image* nocapture readonly %0, i64 %1, i8* nocapture %2) #7 {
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
  %85 = call i1 %81(%struct.image_info* nonnull %4, i8* %84) #11
  %86 = zext i1 %85 to i32
  br label %87
87:
  %88 = phi i32 [ 0, %76 ], [ %86, %79 ]
  ret i32 %88
}
define internal i1 @check_owner(%struct.image_info* nocapture readonly %0, i8* nocapture %1) #8 {
  %3 = getelementptr inbounds %struct.image_info, %struct.image_info* %0, i64 0, i32 1
  %4 = load i8*, i8** %3, align 8
  %5 = icmp eq i8* %4, null
  %6 = getelementptr inbounds %struct.image_info, %struct.image_info* %0, i64 0, i32 0
  %7 = load i8*, i8** %6, align 8
  br i1 %5, label %16, label %8
8:
  %9 = getelementptr inbounds i8, i8* %1, i64 16
  %10 = bitcast i8* %9 to i64*
  %11 = load i64, i64* %10, align 8
  %12 = getelementptr inbounds i8, i8* %7, i64 %11
  %13 = bitcast i8* %12 to i8**
  %14 = load i8*, i8** %13, align 8
  %15 = icmp eq i8* %14, %7
  br i1 %15, label %16, label %21
16:
  %17 = bitcast i8* %1 to i8**
  store i8* %7, i8** %17, align 8
  %18 = load i8*, i8** %3, align 8
  %19 = getelementptr inbounds i8, i8* %1, i64 8
  %20 = bitcast i8* %19 to i8**
  store i8* %18, i8** %20, align 8
  br label %21
21:
  %22 = phi i1 [ true, %16 ], [ false, %8 ]
  ret i1 %22
}
declare extern_weak i8* @dlopen(i8*, i32) #6
attributes #0 = { hot nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { hot nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }
attributes #7 = { nounwind }
attributes #8 = { nounwind }
attributes #9 = { nounwind }
attributes #10 = { nounwind }
attributes #11 = { nounwind }
!8 = !{!"branch_weights", i32 1, i32 2000}
