; Generated from slot.c by `cargo xtask runtime`.
source_filename = "slot.c"
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n64-S128"
target triple = "riscv64-unknown-linux-gnu"
%struct.owner_search = type { i8*, i8*, i64 }
%struct.image_iteration = type { i1 (%struct.image_info*, i8*)*, i8*, i32, i8 }
%struct.image_info = type { i8*, i8* }
%struct.loaded_image = type { i8*, i8*, %struct.program_header*, i16 }
%struct.program_header = type { i32, i64, i64, i64, i64, i64, [2 x i32] }
%struct.note = type { i32, i32, i32, [8 x i8], i32 }
define void @join(i64 %0, i8* %1, i8** %2, i8* nocapture writeonly %3) local_unnamed_addr #0 {
  %5 = alloca i8*, align 8
  %6 = alloca %struct.owner_search, align 8
  %7 = load i8*, i8** %2, align 8
  %8 = icmp eq i8* %7, null
  br i1 %8, label %9, label %32
9:
  %10 = trunc i64 %0 to i32
  %11 = bitcast %struct.owner_search* %6 to i8*
  %12 = getelementptr inbounds %struct.owner_search, %struct.owner_search* %6, i64 0, i32 0
  store i8* %1, i8** %12, align 8
  %13 = getelementptr inbounds %struct.owner_search, %struct.owner_search* %6, i64 0, i32 1
  store i8* null, i8** %13, align 8
  %14 = getelementptr inbounds %struct.owner_search, %struct.owner_search* %6, i64 0, i32 2
  %15 = ptrtoint i8** %2 to i64
  %16 = ptrtoint i8* %1 to i64
  %17 = sub i64 %15, %16
  store i64 %17, i64* %14, align 8
  call fastcc void @visit_images(i32 signext %10, i8* nonnull %11) #6
  %18 = load i8*, i8** %12, align 8
  store i8* %18, i8** %2, align 8
  %19 = load i8*, i8** %13, align 8
  %20 = icmp eq i8* %19, null
  br i1 %20, label %28, label %21
21:
  %22 = bitcast i8** %5 to i8*
  store volatile i8* bitcast (i8* (i8*, i32)* @dlopen to i8*), i8** %5, align 8
  %23 = load volatile i8*, i8** %5, align 8
  %24 = icmp eq i8* %23, null
  br i1 %24, label %28, label %25
25:
  %26 = call i8* @dlopen(i8* nonnull %19, i32 signext 1) #6
  %27 = load i8*, i8** %2, align 8
  br label %28
28:
  %29 = phi i8* [ %18, %9 ], [ %18, %21 ], [ %27, %25 ]
  %30 = icmp eq i8* %29, %1
  br i1 %30, label %32, label %31
31:
  store i8 1, i8* %3, align 1
  br label %32
32:
  ret void
}
define internal fastcc void @visit_images(i32 signext %0, i8* %1) unnamed_addr #2 {
  %3 = alloca i8*, align 8
  %4 = alloca %struct.image_iteration, align 8
  %5 = bitcast %struct.image_iteration* %4 to i8*
  %6 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %4, i64 0, i32 0
  store i1 (%struct.image_info*, i8*)* @check_owner, i1 (%struct.image_info*, i8*)** %6, align 8
  %7 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %4, i64 0, i32 1
  store i8* %1, i8** %7, align 8
  %8 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %4, i64 0, i32 2
  store i32 %0, i32* %8, align 8
  %9 = getelementptr inbounds %struct.image_iteration, %struct.image_iteration* %4, i64 0, i32 3
  store i8 0, i8* %9, align 4
  %10 = bitcast i8** %3 to i8*
  store volatile i8* bitcast (i32 (i32 (%struct.loaded_image*, i64, i8*)*, i8*)* @dl_iterate_phdr to i8*), i8** %3, align 8
  %11 = load volatile i8*, i8** %3, align 8
  %12 = icmp eq i8* %11, null
  br i1 %12, label %15, label %13
13:
  %14 = call signext i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)* nonnull @visit_loaded_image, i8* nonnull %5) #6
  br label %15
15:
  ret void
}
define internal zeroext i1 @check_owner(%struct.image_info* nocapture readonly %0, i8* nocapture %1) #3 {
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
declare extern_weak signext i32 @dl_iterate_phdr(i32 (%struct.loaded_image*, i64, i8*)*, i8*) #4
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
  %85 = call zeroext i1 %81(%struct.image_info* nonnull %4, i8* %84) #6
  br label %86
86:
  %87 = phi i1 [ false, %76 ], [ %85, %79 ]
  %88 = zext i1 %87 to i32
  ret i32 %88
}
declare extern_weak i8* @dlopen(i8*, i32 signext) #4
attributes #0 = { nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }
