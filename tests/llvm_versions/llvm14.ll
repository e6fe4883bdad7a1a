; ModuleID = 'sample.c'
source_filename = "sample.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.item = type { i8, i8, i64, %union.anon }
%union.anon = type { i8* }
%struct.__va_list_tag = type { i32, i32, i8*, i8* }

@.str = private unnamed_addr constant [6 x i8] c"first\00", align 1
@items = dso_local global [2 x %struct.item] [%struct.item { i8 97, i8 5, i64 1099511627776, %union.anon { i8* getelementptr inbounds ([6 x i8], [6 x i8]* @.str, i32 0, i32 0) } }, %struct.item zeroinitializer], align 16, !dbg !0
@last_total = dso_local local_unnamed_addr constant i64* getelementptr inbounds ([2 x %struct.item], [2 x %struct.item]* @items, i64 0, i64 1, i32 2), align 8, !dbg !11
@dispatch.targets = internal unnamed_addr constant [2 x i8*] [i8* blockaddress(@dispatch, %5), i8* blockaddress(@dispatch, %25)], align 16, !dbg !16
@.str.1 = private unnamed_addr constant [3 x i8] c"%d\00", align 1
@depth = dso_local thread_local local_unnamed_addr global i32 0, align 4, !dbg !43

; Function Attrs: nounwind uwtable
define weak dso_local void @copy_item(%struct.item* noalias sret(%struct.item) align 8 %0, %struct.item* noundef byval(%struct.item) align 8 %1, i32 noundef %2) local_unnamed_addr #0 !dbg !68 {
  call void @llvm.dbg.declare(metadata %struct.item* %1, metadata !72, metadata !DIExpression()), !dbg !74
  call void @llvm.dbg.value(metadata i32 %2, metadata !73, metadata !DIExpression()), !dbg !75
  %4 = getelementptr inbounds %struct.item, %struct.item* %1, i64 0, i32 1, !dbg !76
  %5 = load i8, i8* %4, align 1, !dbg !77
  %6 = add i8 %5, 1, !dbg !77
  %7 = and i8 %6, 7, !dbg !77
  %8 = and i8 %5, -8, !dbg !77
  %9 = or i8 %7, %8, !dbg !77
  store i8 %9, i8* %4, align 1, !dbg !77
  %10 = and i32 %2, 1, !dbg !78
  %11 = zext i32 %10 to i64, !dbg !79
  %12 = getelementptr inbounds [2 x %struct.item], [2 x %struct.item]* @items, i64 0, i64 %11, i32 0, !dbg !80
  %13 = getelementptr inbounds %struct.item, %struct.item* %1, i64 0, i32 0, !dbg !80
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(24) %12, i8* noundef nonnull align 8 dereferenceable(24) %13, i64 24, i1 false), !dbg !80, !tbaa.struct !81
  %14 = getelementptr inbounds %struct.item, %struct.item* %0, i64 0, i32 0, !dbg !93
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(24) %14, i8* noundef nonnull align 8 dereferenceable(24) %13, i64 24, i1 false), !dbg !93
  ret void, !dbg !94
}

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.declare(metadata, metadata, metadata) #1

; Function Attrs: argmemonly mustprogress nofree nounwind willreturn
declare void @llvm.memcpy.p0i8.p0i8.i64(i8* noalias nocapture writeonly, i8* noalias nocapture readonly, i64, i1 immarg) #2

; Function Attrs: nofree nosync nounwind uwtable
define dso_local i32 @sum_arguments(i32 noundef %0, ...) local_unnamed_addr #3 !dbg !95 {
  %2 = alloca [1 x %struct.__va_list_tag], align 16
  call void @llvm.dbg.value(metadata i32 %0, metadata !99, metadata !DIExpression()), !dbg !113
  %3 = bitcast [1 x %struct.__va_list_tag]* %2 to i8*, !dbg !114
  call void @llvm.lifetime.start.p0i8(i64 24, i8* nonnull %3) #9, !dbg !114
  call void @llvm.dbg.declare(metadata [1 x %struct.__va_list_tag]* %2, metadata !100, metadata !DIExpression()), !dbg !115
  call void @llvm.va_start(i8* nonnull %3), !dbg !116
  call void @llvm.dbg.value(metadata i32 0, metadata !112, metadata !DIExpression()), !dbg !113
  call void @llvm.dbg.value(metadata i32 %0, metadata !99, metadata !DIExpression()), !dbg !113
  call void @llvm.dbg.value(metadata i32 %0, metadata !99, metadata !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)), !dbg !113
  %4 = icmp sgt i32 %0, 0, !dbg !117
  br i1 %4, label %5, label %30, !dbg !118

5:                                                ; preds = %1
  call void @llvm.dbg.value(metadata i32 %0, metadata !99, metadata !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)), !dbg !113
  %6 = getelementptr inbounds [1 x %struct.__va_list_tag], [1 x %struct.__va_list_tag]* %2, i64 0, i64 0, i32 0
  %7 = getelementptr inbounds [1 x %struct.__va_list_tag], [1 x %struct.__va_list_tag]* %2, i64 0, i64 0, i32 2
  %8 = getelementptr inbounds [1 x %struct.__va_list_tag], [1 x %struct.__va_list_tag]* %2, i64 0, i64 0, i32 3
  %9 = load i8*, i8** %8, align 16
  br label %10, !dbg !118

10:                                               ; preds = %5, %23
  %11 = phi i32 [ %0, %5 ], [ %13, %23 ]
  %12 = phi i32 [ 0, %5 ], [ %28, %23 ]
  %13 = add nsw i32 %11, -1, !dbg !119
  call void @llvm.dbg.value(metadata i32 %12, metadata !112, metadata !DIExpression()), !dbg !113
  %14 = load i32, i32* %6, align 16, !dbg !120
  %15 = icmp ult i32 %14, 41, !dbg !120
  br i1 %15, label %16, label %20, !dbg !120

16:                                               ; preds = %10
  %17 = sext i32 %14 to i64, !dbg !120
  %18 = getelementptr i8, i8* %9, i64 %17, !dbg !120
  %19 = add i32 %14, 8, !dbg !120
  store i32 %19, i32* %6, align 16, !dbg !120
  br label %23, !dbg !120

20:                                               ; preds = %10
  %21 = load i8*, i8** %7, align 8, !dbg !120
  %22 = getelementptr i8, i8* %21, i64 8, !dbg !120
  store i8* %22, i8** %7, align 8, !dbg !120
  br label %23, !dbg !120

23:                                               ; preds = %20, %16
  %24 = phi i8* [ %18, %16 ], [ %21, %20 ]
  %25 = bitcast i8* %24 to i32*, !dbg !120
  %26 = load i32, i32* %25, align 4, !dbg !120
  call void @llvm.dbg.value(metadata i32 %26, metadata !121, metadata !DIExpression()), !dbg !126
  %27 = mul nsw i32 %26, %26, !dbg !128
  %28 = add nuw nsw i32 %27, %12, !dbg !129
  call void @llvm.dbg.value(metadata i32 %28, metadata !112, metadata !DIExpression()), !dbg !113
  call void @llvm.dbg.value(metadata i32 %13, metadata !99, metadata !DIExpression()), !dbg !113
  call void @llvm.dbg.value(metadata i32 %13, metadata !99, metadata !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)), !dbg !113
  %29 = icmp sgt i32 %11, 1, !dbg !117
  br i1 %29, label %10, label %30, !dbg !118, !llvm.loop !130

30:                                               ; preds = %23, %1
  %31 = phi i32 [ 0, %1 ], [ %28, %23 ], !dbg !113
  call void @llvm.va_end(i8* %3), !dbg !134
  call void @llvm.lifetime.end.p0i8(i64 24, i8* nonnull %3) #9, !dbg !135
  ret i32 %31, !dbg !136
}

; Function Attrs: argmemonly mustprogress nofree nosync nounwind willreturn
declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #4

; Function Attrs: mustprogress nofree nosync nounwind willreturn
declare void @llvm.va_start(i8*) #5

; Function Attrs: mustprogress nofree nosync nounwind willreturn
declare void @llvm.va_end(i8*) #5

; Function Attrs: argmemonly mustprogress nofree nosync nounwind willreturn
declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #4

; Function Attrs: nounwind uwtable
define dso_local double @dispatch(i32 noundef %0, <4 x i32> noundef %1, i32* nocapture noundef %2, double (double)* nocapture noundef readonly %3) #6 !dbg !18 {
  call void @llvm.dbg.value(metadata i32 %0, metadata !32, metadata !DIExpression()), !dbg !137
  call void @llvm.dbg.value(metadata <4 x i32> %1, metadata !33, metadata !DIExpression()), !dbg !137
  call void @llvm.dbg.value(metadata i32* %2, metadata !34, metadata !DIExpression()), !dbg !137
  call void @llvm.dbg.value(metadata double (double)* %3, metadata !35, metadata !DIExpression()), !dbg !137
  br label %5, !dbg !138

5:                                                ; preds = %4, %16
  %6 = phi <4 x i32> [ %1, %4 ], [ %17, %16 ]
  %7 = phi i32 [ %0, %4 ], [ %18, %16 ]
  call void @llvm.dbg.value(metadata i32 %7, metadata !32, metadata !DIExpression()), !dbg !137
  call void @llvm.dbg.value(metadata <4 x i32> %6, metadata !33, metadata !DIExpression()), !dbg !137
  call void @llvm.dbg.label(metadata !36), !dbg !139
  switch i32 %7, label %12 [
    i32 1, label %8
    i32 -2, label %10
  ], !dbg !140

8:                                                ; preds = %5
  %9 = mul <4 x i32> %6, <i32 1, i32 3, i32 1, i32 3>, !dbg !141
  call void @llvm.dbg.value(metadata <4 x i32> %9, metadata !33, metadata !DIExpression()), !dbg !137
  br label %16, !dbg !143

10:                                               ; preds = %5
  %11 = call i32 asm sideeffect "", "=r,0,~{memory},~{dirflag},~{fpsr},~{flags}"(i32 -2) #9, !dbg !144, !srcloc !145
  call void @llvm.dbg.value(metadata i32 %11, metadata !32, metadata !DIExpression()), !dbg !137
  br label %16, !dbg !146

12:                                               ; preds = %5
  %13 = load i32, i32* @depth, align 4, !dbg !147, !tbaa !85
  %14 = add nsw i32 %13, 1, !dbg !147
  store i32 %14, i32* @depth, align 4, !dbg !147, !tbaa !85
  %15 = call i32 (i8*, ...) @report(i8* noundef getelementptr inbounds ([3 x i8], [3 x i8]* @.str.1, i64 0, i64 0), i32 noundef %14) #9, !dbg !148
  br label %16, !dbg !149

16:                                               ; preds = %12, %10, %8
  %17 = phi <4 x i32> [ %6, %12 ], [ %6, %10 ], [ %9, %8 ]
  %18 = phi i32 [ %7, %12 ], [ %11, %10 ], [ 1, %8 ]
  call void @llvm.dbg.value(metadata i32 %18, metadata !32, metadata !DIExpression()), !dbg !137
  call void @llvm.dbg.value(metadata <4 x i32> %17, metadata !33, metadata !DIExpression()), !dbg !137
  %19 = atomicrmw add i32* %2, i32 1 seq_cst, align 4, !dbg !150
  %20 = add i32 %19, 1, !dbg !150
  %21 = icmp sgt i32 %20, 9, !dbg !151
  %22 = zext i1 %21 to i64
  %23 = getelementptr inbounds [2 x i8*], [2 x i8*]* @dispatch.targets, i64 0, i64 %22, !dbg !152
  %24 = load i8*, i8** %23, align 8, !dbg !152, !tbaa !91
  indirectbr i8* %24, [label %5, label %25]

25:                                               ; preds = %16
  call void @llvm.dbg.label(metadata !37), !dbg !153
  %26 = extractelement <4 x i32> %17, i64 1, !dbg !154
  %27 = sitofp i32 %26 to double, !dbg !154
  %28 = fadd double %27, 1.000000e-01, !dbg !155
  %29 = call double %3(double noundef %28) #9, !dbg !156
  %30 = fmul double %29, -2.500000e+00, !dbg !156
  ret double %30, !dbg !157
}

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.label(metadata) #1

declare !dbg !158 i32 @report(i8* noundef, ...) local_unnamed_addr #7

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #8

attributes #0 = { nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { argmemonly mustprogress nofree nounwind willreturn }
attributes #3 = { nofree nosync nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { argmemonly mustprogress nofree nosync nounwind willreturn }
attributes #5 = { mustprogress nofree nosync nounwind willreturn }
attributes #6 = { nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="128" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #9 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!61, !62, !63, !64, !65, !66}
!llvm.ident = !{!67}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "items", scope: !2, file: !3, line: 8, type: !45, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, producer: "Debian clang version 14.0.6", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !10, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "sample.c", directory: ".", checksumkind: CSK_MD5, checksum: "10abeb7dd9a65c1a4dc8956b4f2cc457")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "shape", file: !3, line: 3, baseType: !6, size: 32, elements: !7)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{!8, !9}
!8 = !DIEnumerator(name: "CIRCLE", value: 1)
!9 = !DIEnumerator(name: "SQUARE", value: -2)
!10 = !{!0, !11, !16, !43}
!11 = !DIGlobalVariableExpression(var: !12, expr: !DIExpression())
!12 = distinct !DIGlobalVariable(name: "last_total", scope: !2, file: !3, line: 9, type: !13, isLocal: false, isDefinition: true)
!13 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !14)
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64)
!15 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!16 = !DIGlobalVariableExpression(var: !17, expr: !DIExpression())
!17 = distinct !DIGlobalVariable(name: "targets", scope: !18, file: !3, line: 28, type: !38, isLocal: true, isDefinition: true)
!18 = distinct !DISubprogram(name: "dispatch", scope: !3, file: !3, line: 27, type: !19, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !31)
!19 = !DISubroutineType(types: !20)
!20 = !{!21, !5, !22, !26, !28}
!21 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!22 = !DIDerivedType(tag: DW_TAG_typedef, name: "lanes", file: !3, line: 2, baseType: !23)
!23 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 128, flags: DIFlagVector, elements: !24)
!24 = !{!25}
!25 = !DISubrange(count: 4)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64)
!27 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !6)
!28 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !29, size: 64)
!29 = !DISubroutineType(types: !30)
!30 = !{!21, !21}
!31 = !{!32, !33, !34, !35, !36, !37}
!32 = !DILocalVariable(name: "shape", arg: 1, scope: !18, file: !3, line: 27, type: !5)
!33 = !DILocalVariable(name: "vector", arg: 2, scope: !18, file: !3, line: 27, type: !22)
!34 = !DILocalVariable(name: "counter", arg: 3, scope: !18, file: !3, line: 27, type: !26)
!35 = !DILocalVariable(name: "scale", arg: 4, scope: !18, file: !3, line: 27, type: !28)
!36 = !DILabel(scope: !18, name: "again", file: !3, line: 29)
!37 = !DILabel(scope: !18, name: "done", file: !3, line: 36)
!38 = !DICompositeType(tag: DW_TAG_array_type, baseType: !39, size: 128, elements: !41)
!39 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !40)
!40 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!41 = !{!42}
!42 = !DISubrange(count: 2)
!43 = !DIGlobalVariableExpression(var: !44, expr: !DIExpression())
!44 = distinct !DIGlobalVariable(name: "depth", scope: !2, file: !3, line: 7, type: !6, isLocal: false, isDefinition: true)
!45 = !DICompositeType(tag: DW_TAG_array_type, baseType: !46, size: 384, elements: !41)
!46 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "item", file: !3, line: 4, size: 192, elements: !47)
!47 = !{!48, !50, !52, !53}
!48 = !DIDerivedType(tag: DW_TAG_member, name: "tag", scope: !46, file: !3, line: 4, baseType: !49, size: 8)
!49 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!50 = !DIDerivedType(tag: DW_TAG_member, name: "flags", scope: !46, file: !3, line: 4, baseType: !51, size: 3, offset: 8, flags: DIFlagBitField, extraData: i64 8)
!51 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!52 = !DIDerivedType(tag: DW_TAG_member, name: "total", scope: !46, file: !3, line: 4, baseType: !15, size: 64, offset: 64)
!53 = !DIDerivedType(tag: DW_TAG_member, scope: !46, file: !3, line: 4, baseType: !54, size: 64, offset: 128)
!54 = distinct !DICompositeType(tag: DW_TAG_union_type, scope: !46, file: !3, line: 4, size: 64, elements: !55)
!55 = !{!56, !58}
!56 = !DIDerivedType(tag: DW_TAG_member, name: "ratio", scope: !54, file: !3, line: 4, baseType: !57, size: 32)
!57 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!58 = !DIDerivedType(tag: DW_TAG_member, name: "name", scope: !54, file: !3, line: 4, baseType: !59, size: 64)
!59 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !60, size: 64)
!60 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !49)
!61 = !{i32 7, !"Dwarf Version", i32 5}
!62 = !{i32 2, !"Debug Info Version", i32 3}
!63 = !{i32 1, !"wchar_size", i32 4}
!64 = !{i32 7, !"PIC Level", i32 2}
!65 = !{i32 7, !"PIE Level", i32 2}
!66 = !{i32 7, !"uwtable", i32 1}
!67 = !{!"Debian clang version 14.0.6"}
!68 = distinct !DISubprogram(name: "copy_item", scope: !3, file: !3, line: 13, type: !69, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !71)
!69 = !DISubroutineType(types: !70)
!70 = !{!46, !46, !51}
!71 = !{!72, !73}
!72 = !DILocalVariable(name: "item", arg: 1, scope: !68, file: !3, line: 13, type: !46)
!73 = !DILocalVariable(name: "index", arg: 2, scope: !68, file: !3, line: 13, type: !51)
!74 = !DILocation(line: 13, column: 57, scope: !68)
!75 = !DILocation(line: 0, scope: !68)
!76 = !DILocation(line: 14, column: 8, scope: !68)
!77 = !DILocation(line: 14, column: 13, scope: !68)
!78 = !DILocation(line: 15, column: 22, scope: !68)
!79 = !DILocation(line: 15, column: 10, scope: !68)
!80 = !DILocation(line: 15, column: 29, scope: !68)
!81 = !{i64 0, i64 1, !82, i64 1, i64 4, !85, i64 8, i64 8, !87, i64 16, i64 4, !89, i64 16, i64 8, !91}
!82 = !{!83, !83, i64 0}
!83 = !{!"omnipotent char", !84, i64 0}
!84 = !{!"Simple C/C++ TBAA"}
!85 = !{!86, !86, i64 0}
!86 = !{!"int", !83, i64 0}
!87 = !{!88, !88, i64 0}
!88 = !{!"long", !83, i64 0}
!89 = !{!90, !90, i64 0}
!90 = !{!"float", !83, i64 0}
!91 = !{!92, !92, i64 0}
!92 = !{!"any pointer", !83, i64 0}
!93 = !DILocation(line: 15, column: 27, scope: !68)
!94 = !DILocation(line: 15, column: 3, scope: !68)
!95 = distinct !DISubprogram(name: "sum_arguments", scope: !3, file: !3, line: 18, type: !96, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !98)
!96 = !DISubroutineType(types: !97)
!97 = !{!6, !6, null}
!98 = !{!99, !100, !112}
!99 = !DILocalVariable(name: "count", arg: 1, scope: !95, file: !3, line: 18, type: !6)
!100 = !DILocalVariable(name: "arguments", scope: !95, file: !3, line: 19, type: !101)
!101 = !DIDerivedType(tag: DW_TAG_typedef, name: "__builtin_va_list", file: !102, baseType: !103)
!102 = !DIFile(filename: "sample.c", directory: ".")
!103 = !DICompositeType(tag: DW_TAG_array_type, baseType: !104, size: 192, elements: !110)
!104 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "__va_list_tag", size: 192, elements: !105)
!105 = !{!106, !107, !108, !109}
!106 = !DIDerivedType(tag: DW_TAG_member, name: "gp_offset", scope: !104, file: !102, line: 19, baseType: !51, size: 32)
!107 = !DIDerivedType(tag: DW_TAG_member, name: "fp_offset", scope: !104, file: !102, line: 19, baseType: !51, size: 32, offset: 32)
!108 = !DIDerivedType(tag: DW_TAG_member, name: "overflow_arg_area", scope: !104, file: !102, line: 19, baseType: !40, size: 64, offset: 64)
!109 = !DIDerivedType(tag: DW_TAG_member, name: "reg_save_area", scope: !104, file: !102, line: 19, baseType: !40, size: 64, offset: 128)
!110 = !{!111}
!111 = !DISubrange(count: 1)
!112 = !DILocalVariable(name: "total", scope: !95, file: !3, line: 21, type: !6)
!113 = !DILocation(line: 0, scope: !95)
!114 = !DILocation(line: 19, column: 3, scope: !95)
!115 = !DILocation(line: 19, column: 21, scope: !95)
!116 = !DILocation(line: 20, column: 3, scope: !95)
!117 = !DILocation(line: 22, column: 18, scope: !95)
!118 = !DILocation(line: 22, column: 3, scope: !95)
!119 = !DILocation(line: 22, column: 15, scope: !95)
!120 = !DILocation(line: 22, column: 39, scope: !95)
!121 = !DILocalVariable(name: "value", arg: 1, scope: !122, file: !3, line: 11, type: !6)
!122 = distinct !DISubprogram(name: "square", scope: !3, file: !3, line: 11, type: !123, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !125)
!123 = !DISubroutineType(types: !124)
!124 = !{!6, !6}
!125 = !{!121}
!126 = !DILocation(line: 0, scope: !122, inlinedAt: !127)
!127 = distinct !DILocation(line: 22, column: 32, scope: !95)
!128 = !DILocation(line: 11, column: 52, scope: !122, inlinedAt: !127)
!129 = !DILocation(line: 22, column: 29, scope: !95)
!130 = distinct !{!130, !118, !131, !132, !133}
!131 = !DILocation(line: 22, column: 71, scope: !95)
!132 = !{!"llvm.loop.mustprogress"}
!133 = !{!"llvm.loop.unroll.disable"}
!134 = !DILocation(line: 23, column: 3, scope: !95)
!135 = !DILocation(line: 25, column: 1, scope: !95)
!136 = !DILocation(line: 24, column: 3, scope: !95)
!137 = !DILocation(line: 0, scope: !18)
!138 = !DILocation(line: 28, column: 3, scope: !18)
!139 = !DILocation(line: 29, column: 1, scope: !18)
!140 = !DILocation(line: 30, column: 3, scope: !18)
!141 = !DILocation(line: 31, column: 25, scope: !142)
!142 = distinct !DILexicalBlock(scope: !18, file: !3, line: 30, column: 18)
!143 = !DILocation(line: 31, column: 82, scope: !142)
!144 = !DILocation(line: 32, column: 16, scope: !142)
!145 = !{i64 1205}
!146 = !DILocation(line: 32, column: 65, scope: !142)
!147 = !DILocation(line: 33, column: 25, scope: !142)
!148 = !DILocation(line: 33, column: 12, scope: !142)
!149 = !DILocation(line: 34, column: 3, scope: !142)
!150 = !DILocation(line: 35, column: 17, scope: !18)
!151 = !DILocation(line: 35, column: 28, scope: !18)
!152 = !DILocation(line: 35, column: 9, scope: !18)
!153 = !DILocation(line: 36, column: 1, scope: !18)
!154 = !DILocation(line: 37, column: 16, scope: !18)
!155 = !DILocation(line: 37, column: 26, scope: !18)
!156 = !DILocation(line: 37, column: 10, scope: !18)
!157 = !DILocation(line: 37, column: 3, scope: !18)
!158 = !DISubprogram(name: "report", scope: !3, file: !3, line: 6, type: !159, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !161)
!159 = !DISubroutineType(types: !160)
!160 = !{!6, !59, null}
!161 = !{}
