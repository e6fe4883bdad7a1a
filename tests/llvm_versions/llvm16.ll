; ModuleID = 'sample.c'
source_filename = "sample.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.item = type { i8, i8, i64, %union.anon }
%union.anon = type { ptr }
%struct.__va_list_tag = type { i32, i32, ptr, ptr }

@.str = private unnamed_addr constant [6 x i8] c"first\00", align 1, !dbg !0
@items = dso_local global [2 x %struct.item] [%struct.item { i8 97, i8 5, i64 1099511627776, %union.anon { ptr @.str } }, %struct.item zeroinitializer], align 16, !dbg !7
@last_total = dso_local local_unnamed_addr constant ptr getelementptr inbounds ([2 x %struct.item], ptr @items, i64 0, i64 1, i32 2), align 8, !dbg !17
@dispatch.targets = internal unnamed_addr constant [2 x ptr] [ptr blockaddress(@dispatch, %6), ptr blockaddress(@dispatch, %26)], align 16, !dbg !22
@.str.1 = private unnamed_addr constant [3 x i8] c"%d\00", align 1, !dbg !49
@depth = dso_local thread_local global i32 0, align 4, !dbg !54

; Function Attrs: nounwind uwtable
define weak dso_local void @copy_item(ptr noalias sret(%struct.item) align 8 %0, ptr noundef byval(%struct.item) align 8 %1, i32 noundef %2) local_unnamed_addr #0 !dbg !78 {
  call void @llvm.dbg.declare(metadata ptr %1, metadata !82, metadata !DIExpression()), !dbg !84
  call void @llvm.dbg.value(metadata i32 %2, metadata !83, metadata !DIExpression()), !dbg !85
  %4 = getelementptr inbounds %struct.item, ptr %1, i64 0, i32 1, !dbg !86
  %5 = load i8, ptr %4, align 1, !dbg !87
  %6 = add i8 %5, 1, !dbg !87
  %7 = and i8 %6, 7, !dbg !87
  %8 = and i8 %5, -8, !dbg !87
  %9 = or i8 %7, %8, !dbg !87
  store i8 %9, ptr %4, align 1, !dbg !87
  %10 = and i32 %2, 1, !dbg !88
  %11 = zext i32 %10 to i64, !dbg !89
  %12 = getelementptr inbounds [2 x %struct.item], ptr @items, i64 0, i64 %11, !dbg !89
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %12, ptr noundef nonnull align 8 dereferenceable(24) %1, i64 24, i1 false), !dbg !90, !tbaa.struct !91
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %0, ptr noundef nonnull align 8 dereferenceable(24) %1, i64 24, i1 false), !dbg !103
  ret void, !dbg !104
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.declare(metadata, metadata, metadata) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) #2

; Function Attrs: nofree nosync nounwind uwtable
define dso_local i32 @sum_arguments(i32 noundef %0, ...) local_unnamed_addr #3 !dbg !105 {
  %2 = alloca [1 x %struct.__va_list_tag], align 16
  call void @llvm.dbg.value(metadata i32 %0, metadata !109, metadata !DIExpression()), !dbg !123
  call void @llvm.lifetime.start.p0(i64 24, ptr nonnull %2) #9, !dbg !124
  call void @llvm.dbg.declare(metadata ptr %2, metadata !110, metadata !DIExpression()), !dbg !125
  call void @llvm.va_start(ptr nonnull %2), !dbg !126
  call void @llvm.dbg.value(metadata i32 0, metadata !122, metadata !DIExpression()), !dbg !123
  call void @llvm.dbg.value(metadata i32 0, metadata !122, metadata !DIExpression()), !dbg !123
  call void @llvm.dbg.value(metadata i32 %0, metadata !109, metadata !DIExpression()), !dbg !123
  call void @llvm.dbg.value(metadata i32 %0, metadata !109, metadata !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)), !dbg !123
  %3 = icmp sgt i32 %0, 0, !dbg !127
  br i1 %3, label %4, label %31, !dbg !128

4:                                                ; preds = %1
  call void @llvm.dbg.value(metadata i32 %0, metadata !109, metadata !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)), !dbg !123
  %5 = load i32, ptr %2, align 16
  %6 = getelementptr inbounds %struct.__va_list_tag, ptr %2, i64 0, i32 2
  %7 = getelementptr inbounds %struct.__va_list_tag, ptr %2, i64 0, i32 3
  %8 = load ptr, ptr %7, align 16
  %9 = load ptr, ptr %6, align 8
  br label %10, !dbg !128

10:                                               ; preds = %4, %23
  %11 = phi ptr [ %9, %4 ], [ %24, %23 ]
  %12 = phi i32 [ %0, %4 ], [ %15, %23 ]
  %13 = phi i32 [ 0, %4 ], [ %29, %23 ]
  %14 = phi i32 [ %5, %4 ], [ %25, %23 ]
  %15 = add nsw i32 %12, -1, !dbg !129
  call void @llvm.dbg.value(metadata i32 %13, metadata !122, metadata !DIExpression()), !dbg !123
  %16 = icmp ult i32 %14, 41, !dbg !130
  br i1 %16, label %17, label %21, !dbg !130

17:                                               ; preds = %10
  %18 = sext i32 %14 to i64, !dbg !130
  %19 = getelementptr i8, ptr %8, i64 %18, !dbg !130
  %20 = add nuw nsw i32 %14, 8, !dbg !130
  store i32 %20, ptr %2, align 16, !dbg !130
  br label %23, !dbg !130

21:                                               ; preds = %10
  %22 = getelementptr i8, ptr %11, i64 8, !dbg !130
  store ptr %22, ptr %6, align 8, !dbg !130
  br label %23, !dbg !130

23:                                               ; preds = %21, %17
  %24 = phi ptr [ %11, %17 ], [ %22, %21 ]
  %25 = phi i32 [ %20, %17 ], [ %14, %21 ]
  %26 = phi ptr [ %19, %17 ], [ %11, %21 ], !dbg !130
  %27 = load i32, ptr %26, align 4, !dbg !130
  call void @llvm.dbg.value(metadata i32 %27, metadata !131, metadata !DIExpression()), !dbg !136
  %28 = mul nsw i32 %27, %27, !dbg !138
  %29 = add nuw nsw i32 %28, %13, !dbg !139
  call void @llvm.dbg.value(metadata i32 %29, metadata !122, metadata !DIExpression()), !dbg !123
  call void @llvm.dbg.value(metadata i32 %15, metadata !109, metadata !DIExpression()), !dbg !123
  call void @llvm.dbg.value(metadata i32 %15, metadata !109, metadata !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)), !dbg !123
  %30 = icmp sgt i32 %12, 1, !dbg !127
  br i1 %30, label %10, label %31, !dbg !128, !llvm.loop !140

31:                                               ; preds = %23, %1
  %32 = phi i32 [ 0, %1 ], [ %29, %23 ], !dbg !123
  call void @llvm.va_end(ptr %2), !dbg !144
  call void @llvm.lifetime.end.p0(i64 24, ptr nonnull %2) #9, !dbg !145
  ret i32 %32, !dbg !146
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start(ptr) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end(ptr) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #4

; Function Attrs: nounwind uwtable
define dso_local double @dispatch(i32 noundef %0, <4 x i32> noundef %1, ptr nocapture noundef %2, ptr nocapture noundef readonly %3) #6 !dbg !24 {
  call void @llvm.dbg.value(metadata i32 %0, metadata !38, metadata !DIExpression()), !dbg !147
  call void @llvm.dbg.value(metadata <4 x i32> %1, metadata !39, metadata !DIExpression()), !dbg !147
  call void @llvm.dbg.value(metadata ptr %2, metadata !40, metadata !DIExpression()), !dbg !147
  call void @llvm.dbg.value(metadata ptr %3, metadata !41, metadata !DIExpression()), !dbg !147
  %5 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  br label %6, !dbg !148

6:                                                ; preds = %4, %17
  %7 = phi <4 x i32> [ %1, %4 ], [ %18, %17 ]
  %8 = phi i32 [ %0, %4 ], [ %19, %17 ]
  call void @llvm.dbg.value(metadata i32 %8, metadata !38, metadata !DIExpression()), !dbg !147
  call void @llvm.dbg.value(metadata <4 x i32> %7, metadata !39, metadata !DIExpression()), !dbg !147
  call void @llvm.dbg.label(metadata !42), !dbg !149
  switch i32 %8, label %13 [
    i32 1, label %9
    i32 -2, label %11
  ], !dbg !150

9:                                                ; preds = %6
  %10 = mul <4 x i32> %7, <i32 1, i32 3, i32 1, i32 3>, !dbg !151
  call void @llvm.dbg.value(metadata <4 x i32> %10, metadata !39, metadata !DIExpression()), !dbg !147
  br label %17, !dbg !153

11:                                               ; preds = %6
  %12 = tail call i32 asm sideeffect "", "=r,0,~{memory},~{dirflag},~{fpsr},~{flags}"(i32 -2) #9, !dbg !154, !srcloc !155
  call void @llvm.dbg.value(metadata i32 %12, metadata !38, metadata !DIExpression()), !dbg !147
  br label %17, !dbg !156

13:                                               ; preds = %6
  %14 = load i32, ptr %5, align 4, !dbg !157, !tbaa !95
  %15 = add nsw i32 %14, 1, !dbg !157
  store i32 %15, ptr %5, align 4, !dbg !157, !tbaa !95
  %16 = tail call i32 (ptr, ...) @report(ptr noundef nonnull @.str.1, i32 noundef %15) #9, !dbg !158
  br label %17, !dbg !159

17:                                               ; preds = %13, %11, %9
  %18 = phi <4 x i32> [ %7, %13 ], [ %7, %11 ], [ %10, %9 ]
  %19 = phi i32 [ %8, %13 ], [ %12, %11 ], [ 1, %9 ]
  call void @llvm.dbg.value(metadata i32 %19, metadata !38, metadata !DIExpression()), !dbg !147
  call void @llvm.dbg.value(metadata <4 x i32> %18, metadata !39, metadata !DIExpression()), !dbg !147
  %20 = atomicrmw add ptr %2, i32 1 seq_cst, align 4, !dbg !160
  %21 = add i32 %20, 1, !dbg !160
  %22 = icmp sgt i32 %21, 9, !dbg !161
  %23 = zext i1 %22 to i64
  %24 = getelementptr inbounds [2 x ptr], ptr @dispatch.targets, i64 0, i64 %23, !dbg !162
  %25 = load ptr, ptr %24, align 8, !dbg !162, !tbaa !101
  indirectbr ptr %25, [label %6, label %26]

26:                                               ; preds = %17
  call void @llvm.dbg.label(metadata !43), !dbg !163
  %27 = extractelement <4 x i32> %18, i64 1, !dbg !164
  %28 = sitofp i32 %27 to double, !dbg !164
  %29 = fadd double %28, 1.000000e-01, !dbg !165
  %30 = tail call double %3(double noundef %29) #9, !dbg !166
  %31 = fmul double %30, -2.500000e+00, !dbg !166
  ret double %31, !dbg !167
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.label(metadata) #1

declare !dbg !168 i32 @report(ptr noundef, ...) local_unnamed_addr #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #8

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nofree nosync nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #6 = { nounwind uwtable "min-legal-vector-width"="128" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { nounwind }

!llvm.dbg.cu = !{!9}
!llvm.module.flags = !{!71, !72, !73, !74, !75, !76}
!llvm.ident = !{!77}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 8, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "sample.c", directory: ".", checksumkind: CSK_MD5, checksum: "10abeb7dd9a65c1a4dc8956b4f2cc457")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 48, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 6)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "items", scope: !9, file: !2, line: 8, type: !56, isLocal: false, isDefinition: true)
!9 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "Debian clang version 16.0.6 (15~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !10, globals: !16, splitDebugInlining: false, nameTableKind: None)
!10 = !{!11}
!11 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "shape", file: !2, line: 3, baseType: !12, size: 32, elements: !13)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DIEnumerator(name: "CIRCLE", value: 1)
!15 = !DIEnumerator(name: "SQUARE", value: -2)
!16 = !{!0, !7, !17, !22, !49, !54}
!17 = !DIGlobalVariableExpression(var: !18, expr: !DIExpression())
!18 = distinct !DIGlobalVariable(name: "last_total", scope: !9, file: !2, line: 9, type: !19, isLocal: false, isDefinition: true)
!19 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !20)
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!21 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!22 = !DIGlobalVariableExpression(var: !23, expr: !DIExpression())
!23 = distinct !DIGlobalVariable(name: "targets", scope: !24, file: !2, line: 28, type: !44, isLocal: true, isDefinition: true)
!24 = distinct !DISubprogram(name: "dispatch", scope: !2, file: !2, line: 27, type: !25, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !37)
!25 = !DISubroutineType(types: !26)
!26 = !{!27, !11, !28, !32, !34}
!27 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!28 = !DIDerivedType(tag: DW_TAG_typedef, name: "lanes", file: !2, line: 2, baseType: !29)
!29 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 128, flags: DIFlagVector, elements: !30)
!30 = !{!31}
!31 = !DISubrange(count: 4)
!32 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !33, size: 64)
!33 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !12)
!34 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !35, size: 64)
!35 = !DISubroutineType(types: !36)
!36 = !{!27, !27}
!37 = !{!38, !39, !40, !41, !42, !43}
!38 = !DILocalVariable(name: "shape", arg: 1, scope: !24, file: !2, line: 27, type: !11)
!39 = !DILocalVariable(name: "vector", arg: 2, scope: !24, file: !2, line: 27, type: !28)
!40 = !DILocalVariable(name: "counter", arg: 3, scope: !24, file: !2, line: 27, type: !32)
!41 = !DILocalVariable(name: "scale", arg: 4, scope: !24, file: !2, line: 27, type: !34)
!42 = !DILabel(scope: !24, name: "again", file: !2, line: 29)
!43 = !DILabel(scope: !24, name: "done", file: !2, line: 36)
!44 = !DICompositeType(tag: DW_TAG_array_type, baseType: !45, size: 128, elements: !47)
!45 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !46)
!46 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!47 = !{!48}
!48 = !DISubrange(count: 2)
!49 = !DIGlobalVariableExpression(var: !50, expr: !DIExpression())
!50 = distinct !DIGlobalVariable(scope: null, file: !2, line: 33, type: !51, isLocal: true, isDefinition: true)
!51 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 24, elements: !52)
!52 = !{!53}
!53 = !DISubrange(count: 3)
!54 = !DIGlobalVariableExpression(var: !55, expr: !DIExpression())
!55 = distinct !DIGlobalVariable(name: "depth", scope: !9, file: !2, line: 7, type: !12, isLocal: false, isDefinition: true)
!56 = !DICompositeType(tag: DW_TAG_array_type, baseType: !57, size: 384, elements: !47)
!57 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "item", file: !2, line: 4, size: 192, elements: !58)
!58 = !{!59, !60, !62, !63}
!59 = !DIDerivedType(tag: DW_TAG_member, name: "tag", scope: !57, file: !2, line: 4, baseType: !4, size: 8)
!60 = !DIDerivedType(tag: DW_TAG_member, name: "flags", scope: !57, file: !2, line: 4, baseType: !61, size: 3, offset: 8, flags: DIFlagBitField, extraData: i64 8)
!61 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!62 = !DIDerivedType(tag: DW_TAG_member, name: "total", scope: !57, file: !2, line: 4, baseType: !21, size: 64, offset: 64)
!63 = !DIDerivedType(tag: DW_TAG_member, scope: !57, file: !2, line: 4, baseType: !64, size: 64, offset: 128)
!64 = distinct !DICompositeType(tag: DW_TAG_union_type, scope: !57, file: !2, line: 4, size: 64, elements: !65)
!65 = !{!66, !68}
!66 = !DIDerivedType(tag: DW_TAG_member, name: "ratio", scope: !64, file: !2, line: 4, baseType: !67, size: 32)
!67 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!68 = !DIDerivedType(tag: DW_TAG_member, name: "name", scope: !64, file: !2, line: 4, baseType: !69, size: 64)
!69 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !70, size: 64)
!70 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!71 = !{i32 7, !"Dwarf Version", i32 5}
!72 = !{i32 2, !"Debug Info Version", i32 3}
!73 = !{i32 1, !"wchar_size", i32 4}
!74 = !{i32 8, !"PIC Level", i32 2}
!75 = !{i32 7, !"PIE Level", i32 2}
!76 = !{i32 7, !"uwtable", i32 2}
!77 = !{!"Debian clang version 16.0.6 (15~deb12u1)"}
!78 = distinct !DISubprogram(name: "copy_item", scope: !2, file: !2, line: 13, type: !79, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !81)
!79 = !DISubroutineType(types: !80)
!80 = !{!57, !57, !61}
!81 = !{!82, !83}
!82 = !DILocalVariable(name: "item", arg: 1, scope: !78, file: !2, line: 13, type: !57)
!83 = !DILocalVariable(name: "index", arg: 2, scope: !78, file: !2, line: 13, type: !61)
!84 = !DILocation(line: 13, column: 57, scope: !78)
!85 = !DILocation(line: 0, scope: !78)
!86 = !DILocation(line: 14, column: 8, scope: !78)
!87 = !DILocation(line: 14, column: 13, scope: !78)
!88 = !DILocation(line: 15, column: 22, scope: !78)
!89 = !DILocation(line: 15, column: 10, scope: !78)
!90 = !DILocation(line: 15, column: 29, scope: !78)
!91 = !{i64 0, i64 1, !92, i64 1, i64 4, !95, i64 8, i64 8, !97, i64 16, i64 4, !99, i64 16, i64 8, !101}
!92 = !{!93, !93, i64 0}
!93 = !{!"omnipotent char", !94, i64 0}
!94 = !{!"Simple C/C++ TBAA"}
!95 = !{!96, !96, i64 0}
!96 = !{!"int", !93, i64 0}
!97 = !{!98, !98, i64 0}
!98 = !{!"long", !93, i64 0}
!99 = !{!100, !100, i64 0}
!100 = !{!"float", !93, i64 0}
!101 = !{!102, !102, i64 0}
!102 = !{!"any pointer", !93, i64 0}
!103 = !DILocation(line: 15, column: 27, scope: !78)
!104 = !DILocation(line: 15, column: 3, scope: !78)
!105 = distinct !DISubprogram(name: "sum_arguments", scope: !2, file: !2, line: 18, type: !106, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !108)
!106 = !DISubroutineType(types: !107)
!107 = !{!12, !12, null}
!108 = !{!109, !110, !122}
!109 = !DILocalVariable(name: "count", arg: 1, scope: !105, file: !2, line: 18, type: !12)
!110 = !DILocalVariable(name: "arguments", scope: !105, file: !2, line: 19, type: !111)
!111 = !DIDerivedType(tag: DW_TAG_typedef, name: "__builtin_va_list", file: !112, baseType: !113)
!112 = !DIFile(filename: "sample.c", directory: ".")
!113 = !DICompositeType(tag: DW_TAG_array_type, baseType: !114, size: 192, elements: !120)
!114 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "__va_list_tag", size: 192, elements: !115)
!115 = !{!116, !117, !118, !119}
!116 = !DIDerivedType(tag: DW_TAG_member, name: "gp_offset", scope: !114, file: !112, line: 19, baseType: !61, size: 32)
!117 = !DIDerivedType(tag: DW_TAG_member, name: "fp_offset", scope: !114, file: !112, line: 19, baseType: !61, size: 32, offset: 32)
!118 = !DIDerivedType(tag: DW_TAG_member, name: "overflow_arg_area", scope: !114, file: !112, line: 19, baseType: !46, size: 64, offset: 64)
!119 = !DIDerivedType(tag: DW_TAG_member, name: "reg_save_area", scope: !114, file: !112, line: 19, baseType: !46, size: 64, offset: 128)
!120 = !{!121}
!121 = !DISubrange(count: 1)
!122 = !DILocalVariable(name: "total", scope: !105, file: !2, line: 21, type: !12)
!123 = !DILocation(line: 0, scope: !105)
!124 = !DILocation(line: 19, column: 3, scope: !105)
!125 = !DILocation(line: 19, column: 21, scope: !105)
!126 = !DILocation(line: 20, column: 3, scope: !105)
!127 = !DILocation(line: 22, column: 18, scope: !105)
!128 = !DILocation(line: 22, column: 3, scope: !105)
!129 = !DILocation(line: 22, column: 15, scope: !105)
!130 = !DILocation(line: 22, column: 39, scope: !105)
!131 = !DILocalVariable(name: "value", arg: 1, scope: !132, file: !2, line: 11, type: !12)
!132 = distinct !DISubprogram(name: "square", scope: !2, file: !2, line: 11, type: !133, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !135)
!133 = !DISubroutineType(types: !134)
!134 = !{!12, !12}
!135 = !{!131}
!136 = !DILocation(line: 0, scope: !132, inlinedAt: !137)
!137 = distinct !DILocation(line: 22, column: 32, scope: !105)
!138 = !DILocation(line: 11, column: 52, scope: !132, inlinedAt: !137)
!139 = !DILocation(line: 22, column: 29, scope: !105)
!140 = distinct !{!140, !128, !141, !142, !143}
!141 = !DILocation(line: 22, column: 71, scope: !105)
!142 = !{!"llvm.loop.mustprogress"}
!143 = !{!"llvm.loop.unroll.disable"}
!144 = !DILocation(line: 23, column: 3, scope: !105)
!145 = !DILocation(line: 25, column: 1, scope: !105)
!146 = !DILocation(line: 24, column: 3, scope: !105)
!147 = !DILocation(line: 0, scope: !24)
!148 = !DILocation(line: 28, column: 3, scope: !24)
!149 = !DILocation(line: 29, column: 1, scope: !24)
!150 = !DILocation(line: 30, column: 3, scope: !24)
!151 = !DILocation(line: 31, column: 25, scope: !152)
!152 = distinct !DILexicalBlock(scope: !24, file: !2, line: 30, column: 18)
!153 = !DILocation(line: 31, column: 82, scope: !152)
!154 = !DILocation(line: 32, column: 16, scope: !152)
!155 = !{i64 1205}
!156 = !DILocation(line: 32, column: 65, scope: !152)
!157 = !DILocation(line: 33, column: 25, scope: !152)
!158 = !DILocation(line: 33, column: 12, scope: !152)
!159 = !DILocation(line: 34, column: 3, scope: !152)
!160 = !DILocation(line: 35, column: 17, scope: !24)
!161 = !DILocation(line: 35, column: 28, scope: !24)
!162 = !DILocation(line: 35, column: 9, scope: !24)
!163 = !DILocation(line: 36, column: 1, scope: !24)
!164 = !DILocation(line: 37, column: 16, scope: !24)
!165 = !DILocation(line: 37, column: 26, scope: !24)
!166 = !DILocation(line: 37, column: 10, scope: !24)
!167 = !DILocation(line: 37, column: 3, scope: !24)
!168 = !DISubprogram(name: "report", scope: !2, file: !2, line: 6, type: !169, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !171)
!169 = !DISubroutineType(types: !170)
!170 = !{!12, !69, null}
!171 = !{}
