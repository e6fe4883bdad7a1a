; ModuleID = 'sample.c'
source_filename = "sample.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%union.anon = type { ptr }
%struct.item = type { i8, i8, i64, %union.anon }
%struct.__va_list_tag = type { i32, i32, ptr, ptr }

@.str = private unnamed_addr constant [6 x i8] c"first\00", align 1, !dbg !0
@items = dso_local global <{ { i8, i8, [6 x i8], i64, %union.anon }, %struct.item }> <{ { i8, i8, [6 x i8], i64, %union.anon } { i8 97, i8 5, [6 x i8] zeroinitializer, i64 1099511627776, %union.anon { ptr @.str } }, %struct.item zeroinitializer }>, align 16, !dbg !7
@last_total = dso_local local_unnamed_addr constant ptr getelementptr inbounds nuw (i8, ptr @items, i64 32), align 8, !dbg !17
@dispatch.targets = internal unnamed_addr constant [2 x ptr] [ptr blockaddress(@dispatch, %6), ptr blockaddress(@dispatch, %26)], align 16, !dbg !22
@.str.1 = private unnamed_addr constant [3 x i8] c"%d\00", align 1, !dbg !49
@depth = dso_local thread_local local_unnamed_addr global i32 0, align 4, !dbg !54

; Function Attrs: nounwind uwtable
define weak dso_local void @copy_item(ptr dead_on_unwind noalias writable sret(%struct.item) align 8 %0, ptr noundef byval(%struct.item) align 8 %1, i32 noundef %2) local_unnamed_addr #0 !dbg !79 {
    #dbg_declare(ptr %1, !83, !DIExpression(), !85)
    #dbg_value(i32 %2, !84, !DIExpression(), !86)
  %4 = getelementptr inbounds nuw i8, ptr %1, i64 1, !dbg !87
  %5 = load i8, ptr %4, align 1, !dbg !88
  %6 = add i8 %5, 1, !dbg !88
  %7 = and i8 %6, 7, !dbg !88
  %8 = and i8 %5, -8, !dbg !88
  %9 = or disjoint i8 %7, %8, !dbg !88
  store i8 %9, ptr %4, align 1, !dbg !88
  %10 = and i32 %2, 1, !dbg !89
  %11 = zext nneg i32 %10 to i64, !dbg !90
  %12 = getelementptr inbounds nuw [2 x %struct.item], ptr @items, i64 0, i64 %11, !dbg !90
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %12, ptr noundef nonnull align 8 dereferenceable(24) %1, i64 24, i1 false), !dbg !91, !tbaa.struct !92
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %0, ptr noundef nonnull align 8 dereferenceable(24) %1, i64 24, i1 false), !dbg !98
  ret void, !dbg !99
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) #1

; Function Attrs: nofree norecurse nosync nounwind uwtable
define dso_local i32 @sum_arguments(i32 noundef %0, ...) local_unnamed_addr #2 !dbg !100 {
  %2 = alloca [1 x %struct.__va_list_tag], align 16, !DIAssignID !117
    #dbg_assign(i1 undef, !105, !DIExpression(), !117, ptr %2, !DIExpression(), !118)
    #dbg_value(i32 %0, !104, !DIExpression(), !118)
  call void @llvm.lifetime.start.p0(i64 24, ptr nonnull %2) #8, !dbg !119
  call void @llvm.va_start.p0(ptr nonnull %2), !dbg !120
    #dbg_value(i32 0, !116, !DIExpression(), !118)
    #dbg_value(i32 0, !116, !DIExpression(), !118)
    #dbg_value(i32 %0, !104, !DIExpression(), !118)
  %3 = icmp sgt i32 %0, 0, !dbg !121
  br i1 %3, label %4, label %31, !dbg !122

4:                                                ; preds = %1
  %5 = load i32, ptr %2, align 16
  %6 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %7 = getelementptr inbounds nuw i8, ptr %2, i64 16
  %8 = load ptr, ptr %7, align 16
  %9 = load ptr, ptr %6, align 8
  br label %10, !dbg !122

10:                                               ; preds = %4, %23
  %11 = phi ptr [ %9, %4 ], [ %24, %23 ]
  %12 = phi i32 [ %0, %4 ], [ %15, %23 ]
  %13 = phi i32 [ 0, %4 ], [ %29, %23 ]
  %14 = phi i32 [ %5, %4 ], [ %25, %23 ]
  %15 = add nsw i32 %12, -1, !dbg !123
    #dbg_value(i32 %13, !116, !DIExpression(), !118)
  %16 = icmp ult i32 %14, 41, !dbg !124
  br i1 %16, label %17, label %21, !dbg !124

17:                                               ; preds = %10
  %18 = zext nneg i32 %14 to i64, !dbg !124
  %19 = getelementptr i8, ptr %8, i64 %18, !dbg !124
  %20 = add nuw nsw i32 %14, 8, !dbg !124
  store i32 %20, ptr %2, align 16, !dbg !124, !DIAssignID !125
    #dbg_assign(i32 %20, !105, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !125, ptr %2, !DIExpression(), !118)
  br label %23, !dbg !124

21:                                               ; preds = %10
  %22 = getelementptr i8, ptr %11, i64 8, !dbg !124
  store ptr %22, ptr %6, align 8, !dbg !124, !DIAssignID !126
    #dbg_assign(ptr %22, !105, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !126, ptr %6, !DIExpression(), !118)
  br label %23, !dbg !124

23:                                               ; preds = %21, %17
  %24 = phi ptr [ %11, %17 ], [ %22, %21 ]
  %25 = phi i32 [ %20, %17 ], [ %14, %21 ]
  %26 = phi ptr [ %19, %17 ], [ %11, %21 ], !dbg !124
  %27 = load i32, ptr %26, align 4, !dbg !124, !tbaa !127
    #dbg_value(i32 %27, !129, !DIExpression(), !134)
  %28 = mul nsw i32 %27, %27, !dbg !136
  %29 = add nuw nsw i32 %28, %13, !dbg !137
    #dbg_value(i32 %29, !116, !DIExpression(), !118)
    #dbg_value(i32 %15, !104, !DIExpression(), !118)
    #dbg_value(i32 %15, !104, !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value), !118)
  %30 = icmp sgt i32 %12, 1, !dbg !121
  br i1 %30, label %10, label %31, !dbg !122, !llvm.loop !138

31:                                               ; preds = %23, %1
  %32 = phi i32 [ 0, %1 ], [ %29, %23 ], !dbg !118
  call void @llvm.va_end.p0(ptr %2), !dbg !142
  call void @llvm.lifetime.end.p0(i64 24, ptr nonnull %2) #8, !dbg !143
  ret i32 %32, !dbg !144
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end.p0(ptr) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #3

; Function Attrs: nounwind uwtable
define dso_local double @dispatch(i32 noundef %0, <4 x i32> noundef %1, ptr nocapture noundef %2, ptr nocapture noundef readonly %3) #5 !dbg !24 {
    #dbg_value(i32 %0, !38, !DIExpression(), !145)
    #dbg_value(<4 x i32> %1, !39, !DIExpression(), !145)
    #dbg_value(ptr %2, !40, !DIExpression(), !145)
    #dbg_value(ptr %3, !41, !DIExpression(), !145)
  %5 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  br label %6, !dbg !146

6:                                                ; preds = %4, %17
  %7 = phi <4 x i32> [ %1, %4 ], [ %18, %17 ]
  %8 = phi i32 [ %0, %4 ], [ %19, %17 ]
    #dbg_value(i32 %8, !38, !DIExpression(), !145)
    #dbg_value(<4 x i32> %7, !39, !DIExpression(), !145)
    #dbg_label(!42, !147)
  switch i32 %8, label %13 [
    i32 1, label %9
    i32 -2, label %11
  ], !dbg !148

9:                                                ; preds = %6
  %10 = mul <4 x i32> %7, <i32 1, i32 3, i32 1, i32 3>, !dbg !149
    #dbg_value(<4 x i32> %10, !39, !DIExpression(), !145)
  br label %17, !dbg !151

11:                                               ; preds = %6
  %12 = tail call i32 asm sideeffect "", "=r,0,~{memory},~{dirflag},~{fpsr},~{flags}"(i32 -2) #8, !dbg !152, !srcloc !153
    #dbg_value(i32 %12, !38, !DIExpression(), !145)
  br label %17, !dbg !154

13:                                               ; preds = %6
  %14 = load i32, ptr %5, align 4, !dbg !155, !tbaa !127
  %15 = add nsw i32 %14, 1, !dbg !155
  store i32 %15, ptr %5, align 4, !dbg !155, !tbaa !127
  %16 = tail call i32 (ptr, ...) @report(ptr noundef nonnull @.str.1, i32 noundef %15) #8, !dbg !156
  br label %17, !dbg !157

17:                                               ; preds = %13, %11, %9
  %18 = phi <4 x i32> [ %7, %13 ], [ %7, %11 ], [ %10, %9 ]
  %19 = phi i32 [ %8, %13 ], [ %12, %11 ], [ 1, %9 ]
    #dbg_value(i32 %19, !38, !DIExpression(), !145)
    #dbg_value(<4 x i32> %18, !39, !DIExpression(), !145)
  %20 = atomicrmw add ptr %2, i32 1 seq_cst, align 4, !dbg !158
  %21 = add i32 %20, 1, !dbg !158
  %22 = icmp sgt i32 %21, 9, !dbg !159
  %23 = zext i1 %22 to i64, !dbg !160
  %24 = getelementptr inbounds nuw [2 x ptr], ptr @dispatch.targets, i64 0, i64 %23, !dbg !160
  %25 = load ptr, ptr %24, align 8, !dbg !160, !tbaa !161
  indirectbr ptr %25, [label %6, label %26]

26:                                               ; preds = %17
    #dbg_label(!43, !163)
  %27 = extractelement <4 x i32> %18, i64 1, !dbg !164
  %28 = sitofp i32 %27 to double, !dbg !164
  %29 = fadd double %28, 1.000000e-01, !dbg !165
  %30 = tail call double %3(double noundef %29) #8, !dbg !166
  %31 = fmul double %30, -2.500000e+00, !dbg !166
  ret double %31, !dbg !167
}

declare !dbg !168 i32 @report(ptr noundef, ...) local_unnamed_addr #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #7

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nofree norecurse nosync nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #5 = { nounwind uwtable "min-legal-vector-width"="128" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #8 = { nounwind }

!llvm.dbg.cu = !{!9}
!llvm.module.flags = !{!71, !72, !73, !74, !75, !76, !77}
!llvm.ident = !{!78}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 8, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "sample.c", directory: ".", checksumkind: CSK_MD5, checksum: "10abeb7dd9a65c1a4dc8956b4f2cc457")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 48, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 6)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "items", scope: !9, file: !2, line: 8, type: !56, isLocal: false, isDefinition: true)
!9 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "clang version 20.1.8 (https://github.com/conda-forge/clangdev-feedstock 2ce727e44608e85e4c181e0db6ff6661b9989754)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !10, globals: !16, splitDebugInlining: false, nameTableKind: None)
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
!77 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!78 = !{!"clang version 20.1.8 (https://github.com/conda-forge/clangdev-feedstock 2ce727e44608e85e4c181e0db6ff6661b9989754)"}
!79 = distinct !DISubprogram(name: "copy_item", scope: !2, file: !2, line: 13, type: !80, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !82)
!80 = !DISubroutineType(types: !81)
!81 = !{!57, !57, !61}
!82 = !{!83, !84}
!83 = !DILocalVariable(name: "item", arg: 1, scope: !79, file: !2, line: 13, type: !57)
!84 = !DILocalVariable(name: "index", arg: 2, scope: !79, file: !2, line: 13, type: !61)
!85 = !DILocation(line: 13, column: 57, scope: !79)
!86 = !DILocation(line: 0, scope: !79)
!87 = !DILocation(line: 14, column: 8, scope: !79)
!88 = !DILocation(line: 14, column: 13, scope: !79)
!89 = !DILocation(line: 15, column: 22, scope: !79)
!90 = !DILocation(line: 15, column: 10, scope: !79)
!91 = !DILocation(line: 15, column: 29, scope: !79)
!92 = !{i64 0, i64 1, !93, i64 1, i64 1, !93, i64 8, i64 8, !96, i64 16, i64 8, !93}
!93 = !{!94, !94, i64 0}
!94 = !{!"omnipotent char", !95, i64 0}
!95 = !{!"Simple C/C++ TBAA"}
!96 = !{!97, !97, i64 0}
!97 = !{!"long", !94, i64 0}
!98 = !DILocation(line: 15, column: 27, scope: !79)
!99 = !DILocation(line: 15, column: 3, scope: !79)
!100 = distinct !DISubprogram(name: "sum_arguments", scope: !2, file: !2, line: 18, type: !101, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !103)
!101 = !DISubroutineType(types: !102)
!102 = !{!12, !12, null}
!103 = !{!104, !105, !116}
!104 = !DILocalVariable(name: "count", arg: 1, scope: !100, file: !2, line: 18, type: !12)
!105 = !DILocalVariable(name: "arguments", scope: !100, file: !2, line: 19, type: !106)
!106 = !DIDerivedType(tag: DW_TAG_typedef, name: "__builtin_va_list", file: !2, baseType: !107)
!107 = !DICompositeType(tag: DW_TAG_array_type, baseType: !108, size: 192, elements: !114)
!108 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "__va_list_tag", size: 192, elements: !109)
!109 = !{!110, !111, !112, !113}
!110 = !DIDerivedType(tag: DW_TAG_member, name: "gp_offset", scope: !108, file: !2, line: 19, baseType: !61, size: 32)
!111 = !DIDerivedType(tag: DW_TAG_member, name: "fp_offset", scope: !108, file: !2, line: 19, baseType: !61, size: 32, offset: 32)
!112 = !DIDerivedType(tag: DW_TAG_member, name: "overflow_arg_area", scope: !108, file: !2, line: 19, baseType: !46, size: 64, offset: 64)
!113 = !DIDerivedType(tag: DW_TAG_member, name: "reg_save_area", scope: !108, file: !2, line: 19, baseType: !46, size: 64, offset: 128)
!114 = !{!115}
!115 = !DISubrange(count: 1)
!116 = !DILocalVariable(name: "total", scope: !100, file: !2, line: 21, type: !12)
!117 = distinct !DIAssignID()
!118 = !DILocation(line: 0, scope: !100)
!119 = !DILocation(line: 19, column: 3, scope: !100)
!120 = !DILocation(line: 20, column: 3, scope: !100)
!121 = !DILocation(line: 22, column: 18, scope: !100)
!122 = !DILocation(line: 22, column: 3, scope: !100)
!123 = !DILocation(line: 22, column: 15, scope: !100)
!124 = !DILocation(line: 22, column: 39, scope: !100)
!125 = distinct !DIAssignID()
!126 = distinct !DIAssignID()
!127 = !{!128, !128, i64 0}
!128 = !{!"int", !94, i64 0}
!129 = !DILocalVariable(name: "value", arg: 1, scope: !130, file: !2, line: 11, type: !12)
!130 = distinct !DISubprogram(name: "square", scope: !2, file: !2, line: 11, type: !131, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !133)
!131 = !DISubroutineType(types: !132)
!132 = !{!12, !12}
!133 = !{!129}
!134 = !DILocation(line: 0, scope: !130, inlinedAt: !135)
!135 = distinct !DILocation(line: 22, column: 32, scope: !100)
!136 = !DILocation(line: 11, column: 52, scope: !130, inlinedAt: !135)
!137 = !DILocation(line: 22, column: 29, scope: !100)
!138 = distinct !{!138, !122, !139, !140, !141}
!139 = !DILocation(line: 22, column: 71, scope: !100)
!140 = !{!"llvm.loop.mustprogress"}
!141 = !{!"llvm.loop.unroll.disable"}
!142 = !DILocation(line: 23, column: 3, scope: !100)
!143 = !DILocation(line: 25, column: 1, scope: !100)
!144 = !DILocation(line: 24, column: 3, scope: !100)
!145 = !DILocation(line: 0, scope: !24)
!146 = !DILocation(line: 28, column: 3, scope: !24)
!147 = !DILocation(line: 29, column: 1, scope: !24)
!148 = !DILocation(line: 30, column: 3, scope: !24)
!149 = !DILocation(line: 31, column: 25, scope: !150)
!150 = distinct !DILexicalBlock(scope: !24, file: !2, line: 30, column: 18)
!151 = !DILocation(line: 31, column: 82, scope: !150)
!152 = !DILocation(line: 32, column: 16, scope: !150)
!153 = !{i64 1205}
!154 = !DILocation(line: 32, column: 65, scope: !150)
!155 = !DILocation(line: 33, column: 25, scope: !150)
!156 = !DILocation(line: 33, column: 12, scope: !150)
!157 = !DILocation(line: 34, column: 3, scope: !150)
!158 = !DILocation(line: 35, column: 17, scope: !24)
!159 = !DILocation(line: 35, column: 28, scope: !24)
!160 = !DILocation(line: 35, column: 9, scope: !24)
!161 = !{!162, !162, i64 0}
!162 = !{!"any pointer", !94, i64 0}
!163 = !DILocation(line: 36, column: 1, scope: !24)
!164 = !DILocation(line: 37, column: 16, scope: !24)
!165 = !DILocation(line: 37, column: 26, scope: !24)
!166 = !DILocation(line: 37, column: 10, scope: !24)
!167 = !DILocation(line: 37, column: 3, scope: !24)
!168 = !DISubprogram(name: "report", scope: !2, file: !2, line: 6, type: !169, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!169 = !DISubroutineType(types: !170)
!170 = !{!12, !69, null}
