; Generated from guard.c by `cargo xtask runtime`.
source_filename = "guard.c"
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-unknown-linux-gnueabihf"
%struct.image = type { i8* ()*, i8* ()*, i8* }
%struct.owner_search = type { i8*, i8*, i32 }
%struct.image_info = type { i8*, i8* }
%struct.image_iteration = type { i1 (%struct.image_info*, i8*)*, i8*, i32, i8 }
%struct.loaded_image = type { i8*, i8*, %struct.program_header*, i16 }
%struct.program_header = type { i32, i32, i32, i32, i32, i32, [2 x i32] }
%struct.note = type { i32, i32, i32, [8 x i8], i32 }
@image = global %struct.image { i8* ()* null, i8* ()* @get_thread_flags, i8* null }, align 4
@note_type = external local_unnamed_addr constant i32, align 4
@thread_flags = internal thread_local global [2 x i8] zeroinitializer, align 1
define internal i8* @get_thread_flags() #0 {
  ret i8* getelementptr inbounds ([2 x i8], [2 x i8]* @thread_flags, i32 0, i32 0)
}
define void @load() local_unnamed_addr #1 {
  %1 = alloca i8*, align 4
  %2 = alloca %struct.owner_search, align 4
  %3 = load i8*, i8** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 2), align 4
  %4 = icmp eq i8* %3, null
  br i1 %4, label %5, label %26
5:
  store volatile i8* ()* @get_thread_flags, i8* ()** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  %6 = load i32, i32* @note_type, align 4
  tail call fastcc void @visit_images(i32 %6, i1 (%struct.image_info*, i8*)* nonnull @open_guard, i8* null) #8
  %7 = bitcast %struct.owner_search* %2 to i8*
  %8 = getelementptr inbounds %struct.owner_search, %struct.owner_search* %2, i32 0, i32 0
  store i8* bitcast (%struct.image* @image to i8*), i8** %8, align 4
  %9 = getelementptr inbounds %struct.owner_search, %struct.owner_search* %2, i32 0, i32 1
  store i8* null, i8** %9, align 4
  %10 = getelementptr inbounds %struct.owner_search, %struct.owner_search* %2, i32 0, i32 2
  store i32 8, i32* %10, align 4
  call fastcc void @visit_images(i32 %6, i1 (%struct.image_info*, i8*)* nonnull @check_owner, i8* nonnull %7) #10
  %11 = load i8*, i8** %8, align 4
  store i8* %11, i8** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 2), align 4
  %12 = load i8*, i8** %9, align 4
  %13 = icmp eq i8* %12, null
  %14 = bitcast i8* %11 to %struct.image*
  br i1 %13, label %22, label %15
15:
  %16 = bitcast i8** %1 to i8*
  store volatile i8* bitcast (i8* (i8*, i32)* @dlopen to i8*), i8** %1, align 4
  %17 = load volatile i8*, i8** %1, align 4
  %18 = icmp eq i8* %17, null
  br i1 %18, label %22, label %19
19:
  %20 = call i8* @dlopen(i8* nonnull %12, i32 1) #10
  %21 = load %struct.image*, %struct.image** bitcast (i8** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 2) to %struct.image**), align 4
  br label %22
22:
  %23 = phi %struct.image* [ %14, %5 ], [ %14, %15 ], [ %21, %19 ]
  %24 = getelementptr inbounds %struct.image, %struct.image* %23, i32 0, i32 1
  %25 = load i8* ()*, i8* ()** %24, align 4
  store volatile i8* ()* %25, i8* ()** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  br label %26
26:
  ret void
}
define internal fastcc void @visit_images(i32 %0, i1 (%struct.image_info*, i8*)* %1, i8* %2) unnamed_addr #1 {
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
  %15 = call i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i32, i8*)* nonnull @visit_loaded_image, i8* nonnull %6) #10
  br label %16
16:
  ret void
}
define internal zeroext i1 @open_guard(%struct.image_info* nocapture readonly %0, i8* nocapture readnone %1) #2 {
  %3 = bitcast %struct.image_info* %0 to %struct.image**
  %4 = load %struct.image*, %struct.image** %3, align 4
  %5 = getelementptr inbounds %struct.image, %struct.image* %4, i32 0, i32 0
  %6 = load volatile i8* ()*, i8* ()** %5, align 4
  %7 = icmp eq i8* ()* %6, null
  br i1 %7, label %8, label %11
8:
  %9 = getelementptr inbounds %struct.image, %struct.image* %4, i32 0, i32 1
  %10 = load i8* ()*, i8* ()** %9, align 4
  store volatile i8* ()* %10, i8* ()** %5, align 4
  br label %11
11:
  ret i1 false
}
define i8* @enter(i32 %0) local_unnamed_addr #3 {
  %2 = load volatile i8* ()*, i8* ()** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  %3 = icmp eq i8* ()* %2, null
  br i1 %3, label %11, label %4, !prof !7
4:
  %5 = load volatile i8* ()*, i8* ()** getelementptr inbounds (%struct.image, %struct.image* @image, i32 0, i32 0), align 4
  %6 = tail call i8* %5() #10
  %7 = getelementptr inbounds i8, i8* %6, i32 %0
  %8 = load volatile i8, i8* %7, align 1
  %9 = icmp eq i8 %8, 0
  br i1 %9, label %10, label %11
10:
  store volatile i8 1, i8* %7, align 1
  br label %11
11:
  %12 = phi i8* [ %7, %10 ], [ null, %4 ], [ null, %1 ]
  ret i8* %12
}
declare extern_weak i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i32, i8*)*, i8*) #5
define internal i32 @visit_loaded_image(%struct.loaded_image* nocapture readonly %0, i32 %1, i8* nocapture %2) #6 {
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
  %81 = call zeroext i1 %77(%struct.image_info* nonnull %4, i8* %80) #10
  %82 = zext i1 %81 to i32
  br label %83
83:
  %84 = phi i32 [ 0, %72 ], [ %82, %75 ]
  ret i32 %84
}
define internal zeroext i1 @check_owner(%struct.image_info* nocapture readonly %0, i8* nocapture %1) #7 {
  %3 = getelementptr inbounds %struct.image_info, %struct.image_info* %0, i32 0, i32 1
  %4 = load i8*, i8** %3, align 4
  %5 = icmp eq i8* %4, null
  %6 = getelementptr inbounds %struct.image_info, %struct.image_info* %0, i32 0, i32 0
  %7 = load i8*, i8** %6, align 4
  br i1 %5, label %16, label %8
8:
  %9 = getelementptr inbounds i8, i8* %1, i32 8
  %10 = bitcast i8* %9 to i32*
  %11 = load i32, i32* %10, align 4
  %12 = getelementptr inbounds i8, i8* %7, i32 %11
  %13 = bitcast i8* %12 to i8**
  %14 = load i8*, i8** %13, align 4
  %15 = icmp eq i8* %14, %7
  br i1 %15, label %16, label %21
16:
  %17 = bitcast i8* %1 to i8**
  store i8* %7, i8** %17, align 4
  %18 = load i8*, i8** %3, align 4
  %19 = getelementptr inbounds i8, i8* %1, i32 4
  %20 = bitcast i8* %19 to i8**
  store i8* %18, i8** %20, align 4
  br label %21
21:
  %22 = phi i1 [ true, %16 ], [ false, %8 ]
  ret i1 %22
}
declare extern_weak i8* @dlopen(i8*, i32) #5
attributes #0 = { hot nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { hot nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }
attributes #7 = { nounwind }
attributes #8 = { nounwind }
attributes #9 = { nounwind }
attributes #10 = { nounwind }
!7 = !{!"branch_weights", i32 1, i32 2000}
