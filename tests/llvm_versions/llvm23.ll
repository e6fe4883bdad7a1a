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
@dispatch.targets = internal unnamed_addr constant [2 x ptr] [ptr blockaddress(@dispatch, %6), ptr blockaddress(@dispatch, %26)], align 16, !dbg !46
@.str.1 = private unnamed_addr constant [3 x i8] c"%d\00", align 1, !dbg !22
@depth = dso_local thread_local local_unnamed_addr global i32 0, align 4, !dbg !27

; Function Attrs: nounwind uwtable
define weak dso_local void @copy_item(ptr dead_on_unwind noalias writable sret(%struct.item) align 8 %0, ptr noundef byval(%struct.item) align 8 %1, i32 noundef %2) local_unnamed_addr #0 !dbg !83 {
    #dbg_declare(ptr %1, !87, !DIExpression(), !89)
    #dbg_value(i32 %2, !88, !DIExpression(), !90)
  %4 = getelementptr inbounds nuw i8, ptr %1, i64 1, !dbg !91
  %5 = load i8, ptr %4, align 1, !dbg !92
  %6 = add i8 %5, 1, !dbg !92
  %7 = and i8 %6, 7, !dbg !92
  %8 = and i8 %5, -8, !dbg !92
  %9 = or disjoint i8 %7, %8, !dbg !93
  store i8 %9, ptr %4, align 1, !dbg !94
  %10 = and i32 %2, 1, !dbg !95
  %11 = zext nneg i32 %10 to i64, !dbg !96
  %12 = getelementptr inbounds nuw [24 x i8], ptr @items, i64 %11, !dbg !96
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %12, ptr noundef nonnull align 8 dereferenceable(24) %1, i64 24, i1 false), !dbg !97, !tbaa.struct !98
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %0, ptr noundef nonnull align 8 dereferenceable(24) %1, i64 24, i1 false), !dbg !102
  ret void, !dbg !103
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: nofree norecurse nosync nounwind uwtable
define dso_local i32 @sum_arguments(i32 noundef %0, ...) local_unnamed_addr #2 !dbg !104 {
  %2 = alloca [1 x %struct.__va_list_tag], align 16, !DIAssignID !121
    #dbg_assign(i1 poison, !109, !DIExpression(), !121, ptr %2, !DIExpression(), !122)
    #dbg_value(i32 %0, !108, !DIExpression(), !122)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #7, !dbg !123
  call void @llvm.va_start.p0(ptr nonnull %2), !dbg !124
    #dbg_value(i32 0, !120, !DIExpression(), !122)
    #dbg_value(i32 0, !120, !DIExpression(), !122)
    #dbg_value(i32 %0, !108, !DIExpression(), !122)
  %3 = icmp sgt i32 %0, 0, !dbg !125
  br i1 %3, label %4, label %31, !dbg !126

4:                                                ; preds = %1
  %5 = load i32, ptr %2, align 16
  %6 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %7 = getelementptr inbounds nuw i8, ptr %2, i64 16
  %8 = load ptr, ptr %7, align 16
  %9 = load ptr, ptr %6, align 8
  br label %10, !dbg !126

10:                                               ; preds = %4, %23
  %11 = phi ptr [ %9, %4 ], [ %24, %23 ]
  %12 = phi i32 [ %0, %4 ], [ %15, %23 ]
  %13 = phi i32 [ 0, %4 ], [ %29, %23 ]
  %14 = phi i32 [ %5, %4 ], [ %25, %23 ]
  %15 = add nsw i32 %12, -1, !dbg !127
    #dbg_value(i32 %13, !120, !DIExpression(), !122)
  %16 = icmp ult i32 %14, 41, !dbg !128
  br i1 %16, label %17, label %21, !dbg !128

17:                                               ; preds = %10
  %18 = zext nneg i32 %14 to i64, !dbg !128
  %19 = getelementptr i8, ptr %8, i64 %18, !dbg !128
  %20 = add nuw nsw i32 %14, 8, !dbg !128
  store i32 %20, ptr %2, align 16, !dbg !128, !DIAssignID !129
    #dbg_assign(i32 %20, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !129, ptr %2, !DIExpression(), !122)
  br label %23, !dbg !128

21:                                               ; preds = %10
  %22 = getelementptr i8, ptr %11, i64 8, !dbg !128
  store ptr %22, ptr %6, align 8, !dbg !128, !DIAssignID !130
    #dbg_assign(ptr %22, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !130, ptr %6, !DIExpression(), !122)
  br label %23, !dbg !128

23:                                               ; preds = %21, %17
  %24 = phi ptr [ %11, %17 ], [ %22, %21 ]
  %25 = phi i32 [ %20, %17 ], [ %14, %21 ]
  %26 = phi ptr [ %19, %17 ], [ %11, %21 ], !dbg !128
  %27 = load i32, ptr %26, align 4, !dbg !128, !tbaa !131
    #dbg_value(i32 %27, !132, !DIExpression(), !137)
  %28 = mul nsw i32 %27, %27, !dbg !139
  %29 = add nuw nsw i32 %28, %13, !dbg !140
    #dbg_value(i32 %29, !120, !DIExpression(), !122)
    #dbg_value(i32 %15, !108, !DIExpression(), !122)
    #dbg_value(i32 %15, !108, !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value), !122)
  %30 = icmp sgt i32 %12, 1, !dbg !141
  br i1 %30, label %10, label %31, !dbg !142, !llvm.loop !143

31:                                               ; preds = %23, %1
  %32 = phi i32 [ 0, %1 ], [ %29, %23 ], !dbg !122
  call void @llvm.va_end.p0(ptr %2), !dbg !148
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #7, !dbg !149
  ret i32 %32, !dbg !150
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end.p0(ptr) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define dso_local double @dispatch(i32 noundef %0, <4 x i32> noundef %1, ptr nofree noundef captures(none) %2, ptr nofree noundef readonly captures(none) %3) local_unnamed_addr #4 !dbg !48 {
    #dbg_value(i32 %0, !62, !DIExpression(), !151)
    #dbg_value(<4 x i32> %1, !63, !DIExpression(), !151)
    #dbg_value(ptr %2, !64, !DIExpression(), !151)
    #dbg_value(ptr %3, !65, !DIExpression(), !151)
  %5 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  br label %6, !dbg !152

6:                                                ; preds = %4, %17
  %7 = phi <4 x i32> [ %1, %4 ], [ %18, %17 ]
  %8 = phi i32 [ %0, %4 ], [ %19, %17 ]
    #dbg_value(i32 %8, !62, !DIExpression(), !151)
    #dbg_value(<4 x i32> %7, !63, !DIExpression(), !151)
    #dbg_label(!66, !153)
  switch i32 %8, label %13 [
    i32 1, label %9
    i32 -2, label %11
  ], !dbg !154

9:                                                ; preds = %6
  %10 = mul <4 x i32> %7, <i32 1, i32 3, i32 1, i32 3>, !dbg !155
    #dbg_value(<4 x i32> %10, !63, !DIExpression(), !151)
  br label %17, !dbg !157

11:                                               ; preds = %6
  %12 = tail call i32 asm sideeffect "", "=r,0,~{memory},~{dirflag},~{fpsr},~{flags}"(i32 -2) #7, !dbg !158, !srcloc !159
    #dbg_value(i32 %12, !62, !DIExpression(), !151)
  br label %17, !dbg !160

13:                                               ; preds = %6
  %14 = load i32, ptr %5, align 4, !dbg !161, !tbaa !131
  %15 = add nsw i32 %14, 1, !dbg !162
  store i32 %15, ptr %5, align 4, !dbg !163, !tbaa !131
  %16 = tail call i32 (ptr, ...) @report(ptr noundef nonnull @.str.1, i32 noundef %15) #7, !dbg !164
  br label %17, !dbg !165

17:                                               ; preds = %13, %11, %9
  %18 = phi <4 x i32> [ %7, %13 ], [ %10, %9 ], [ %7, %11 ]
  %19 = phi i32 [ %8, %13 ], [ 1, %9 ], [ %12, %11 ]
    #dbg_value(i32 %19, !62, !DIExpression(), !151)
    #dbg_value(<4 x i32> %18, !63, !DIExpression(), !151)
  %20 = atomicrmw add ptr %2, i32 1 seq_cst, align 4, !dbg !166
  %21 = add i32 %20, 1, !dbg !166
  %22 = icmp sgt i32 %21, 9, !dbg !167
  %23 = zext i1 %22 to i64, !dbg !168
  %24 = getelementptr inbounds nuw [8 x i8], ptr @dispatch.targets, i64 %23, !dbg !168
  %25 = load ptr, ptr %24, align 8, !dbg !168, !tbaa !169
  indirectbr ptr %25, [label %6, label %26]

26:                                               ; preds = %17
    #dbg_label(!67, !171)
  %27 = extractelement <4 x i32> %18, i64 1, !dbg !172
  %28 = sitofp i32 %27 to double, !dbg !172
  %29 = fadd double %28, 1.000000e-01, !dbg !173
  %30 = tail call double %3(double noundef %29) #7, !dbg !174
  %31 = fmul double %30, -2.500000e+00, !dbg !175
  ret double %31, !dbg !176
}

declare !dbg !177 i32 @report(ptr noundef, ...) local_unnamed_addr #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #6

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nofree norecurse nosync nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #4 = { nounwind uwtable "min-legal-vector-width"="128" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { nounwind }

!llvm.dbg.cu = !{!9}
!llvm.module.flags = !{!71, !72, !73, !74, !75, !76}
!llvm.ident = !{!77}
!llvm.errno.tbaa = !{!78}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 8, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "sample.c", directory: ".", checksumkind: CSK_MD5, checksum: "10abeb7dd9a65c1a4dc8956b4f2cc457")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 48, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 6)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "items", scope: !9, file: !2, line: 8, type: !29, isLocal: false, isDefinition: true)
!9 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !10, globals: !16, splitDebugInlining: false, nameTableKind: None)
!10 = !{!11}
!11 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "shape", file: !2, line: 3, baseType: !12, size: 32, elements: !13)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DIEnumerator(name: "CIRCLE", value: 1)
!15 = !DIEnumerator(name: "SQUARE", value: -2)
!16 = !{!0, !7, !17, !22, !27}
!17 = !DIGlobalVariableExpression(var: !18, expr: !DIExpression())
!18 = distinct !DIGlobalVariable(name: "last_total", scope: !9, file: !2, line: 9, type: !19, isLocal: false, isDefinition: true)
!19 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !20)
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!21 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!22 = !DIGlobalVariableExpression(var: !23, expr: !DIExpression())
!23 = distinct !DIGlobalVariable(scope: null, file: !2, line: 33, type: !24, isLocal: true, isDefinition: true)
!24 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 24, elements: !25)
!25 = !{!26}
!26 = !DISubrange(count: 3)
!27 = !DIGlobalVariableExpression(var: !28, expr: !DIExpression())
!28 = distinct !DIGlobalVariable(name: "depth", scope: !9, file: !2, line: 7, type: !12, isLocal: false, isDefinition: true)
!29 = !DICompositeType(tag: DW_TAG_array_type, baseType: !30, size: 384, elements: !44)
!30 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "item", file: !2, line: 4, size: 192, elements: !31)
!31 = !{!32, !33, !35, !36}
!32 = !DIDerivedType(tag: DW_TAG_member, name: "tag", scope: !30, file: !2, line: 4, baseType: !4, size: 8)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "flags", scope: !30, file: !2, line: 4, baseType: !34, size: 3, offset: 8, flags: DIFlagBitField, extraData: i64 8)
!34 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "total", scope: !30, file: !2, line: 4, baseType: !21, size: 64, offset: 64)
!36 = !DIDerivedType(tag: DW_TAG_member, scope: !30, file: !2, line: 4, baseType: !37, size: 64, offset: 128)
!37 = distinct !DICompositeType(tag: DW_TAG_union_type, scope: !30, file: !2, line: 4, size: 64, elements: !38)
!38 = !{!39, !41}
!39 = !DIDerivedType(tag: DW_TAG_member, name: "ratio", scope: !37, file: !2, line: 4, baseType: !40, size: 32)
!40 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!41 = !DIDerivedType(tag: DW_TAG_member, name: "name", scope: !37, file: !2, line: 4, baseType: !42, size: 64)
!42 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !43, size: 64)
!43 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!44 = !{!45}
!45 = !DISubrange(count: 2)
!46 = !DIGlobalVariableExpression(var: !47, expr: !DIExpression())
!47 = distinct !DIGlobalVariable(name: "targets", scope: !48, file: !2, line: 28, type: !68, isLocal: true, isDefinition: true)
!48 = distinct !DISubprogram(name: "dispatch", scope: !2, file: !2, line: 27, type: !49, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !61, keyInstructions: true)
!49 = !DISubroutineType(types: !50)
!50 = !{!51, !11, !52, !56, !58}
!51 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!52 = !DIDerivedType(tag: DW_TAG_typedef, name: "lanes", file: !2, line: 2, baseType: !53)
!53 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 128, flags: DIFlagVector, elements: !54)
!54 = !{!55}
!55 = !DISubrange(count: 4)
!56 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !57, size: 64)
!57 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !12)
!58 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !59, size: 64)
!59 = !DISubroutineType(types: !60)
!60 = !{!51, !51}
!61 = !{!62, !63, !64, !65, !46, !66, !67}
!62 = !DILocalVariable(name: "shape", arg: 1, scope: !48, file: !2, line: 27, type: !11)
!63 = !DILocalVariable(name: "vector", arg: 2, scope: !48, file: !2, line: 27, type: !52)
!64 = !DILocalVariable(name: "counter", arg: 3, scope: !48, file: !2, line: 27, type: !56)
!65 = !DILocalVariable(name: "scale", arg: 4, scope: !48, file: !2, line: 27, type: !58)
!66 = !DILabel(scope: !48, name: "again", file: !2, line: 29, column: 1)
!67 = !DILabel(scope: !48, name: "done", file: !2, line: 36, column: 1)
!68 = !DICompositeType(tag: DW_TAG_array_type, baseType: !69, size: 128, elements: !44)
!69 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !70)
!70 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!71 = !{i32 7, !"Dwarf Version", i32 5}
!72 = !{i32 2, !"Debug Info Version", i32 3}
!73 = !{i32 8, !"PIC Level", i32 2}
!74 = !{i32 7, !"PIE Level", i32 2}
!75 = !{i32 7, !"uwtable", i32 2}
!76 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!77 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!78 = !{!79, !80, i64 0}
!79 = !{!"__libc_errno", !80, i64 0}
!80 = !{!"int", !81, i64 0}
!81 = !{!"omnipotent char", !82, i64 0}
!82 = !{!"Simple C/C++ TBAA"}
!83 = distinct !DISubprogram(name: "copy_item", scope: !2, file: !2, line: 13, type: !84, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !86, keyInstructions: true)
!84 = !DISubroutineType(types: !85)
!85 = !{!30, !30, !34}
!86 = !{!87, !88}
!87 = !DILocalVariable(name: "item", arg: 1, scope: !83, file: !2, line: 13, type: !30)
!88 = !DILocalVariable(name: "index", arg: 2, scope: !83, file: !2, line: 13, type: !34)
!89 = !DILocation(line: 13, column: 57, scope: !83)
!90 = !DILocation(line: 0, scope: !83)
!91 = !DILocation(line: 14, column: 8, scope: !83)
!92 = !DILocation(line: 14, column: 13, scope: !83)
!93 = !DILocation(line: 14, column: 13, scope: !83, atomGroup: 1, atomRank: 2)
!94 = !DILocation(line: 14, column: 13, scope: !83, atomGroup: 1, atomRank: 1)
!95 = !DILocation(line: 15, column: 22, scope: !83)
!96 = !DILocation(line: 15, column: 10, scope: !83)
!97 = !DILocation(line: 15, column: 29, scope: !83, atomGroup: 3, atomRank: 1)
!98 = !{i64 0, i64 1, !99, i64 1, i64 1, !99, i64 8, i64 8, !100, i64 16, i64 8, !99}
!99 = !{!81, !81, i64 0}
!100 = !{!101, !101, i64 0}
!101 = !{!"long", !81, i64 0}
!102 = !DILocation(line: 15, column: 27, scope: !83, atomGroup: 3, atomRank: 1)
!103 = !DILocation(line: 15, column: 3, scope: !83, atomGroup: 2, atomRank: 1)
!104 = distinct !DISubprogram(name: "sum_arguments", scope: !2, file: !2, line: 18, type: !105, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !107, keyInstructions: true)
!105 = !DISubroutineType(types: !106)
!106 = !{!12, !12, null}
!107 = !{!108, !109, !120}
!108 = !DILocalVariable(name: "count", arg: 1, scope: !104, file: !2, line: 18, type: !12)
!109 = !DILocalVariable(name: "arguments", scope: !104, file: !2, line: 19, type: !110)
!110 = !DIDerivedType(tag: DW_TAG_typedef, name: "__builtin_va_list", file: !2, baseType: !111)
!111 = !DICompositeType(tag: DW_TAG_array_type, baseType: !112, size: 192, elements: !118)
!112 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "__va_list_tag", size: 192, elements: !113)
!113 = !{!114, !115, !116, !117}
!114 = !DIDerivedType(tag: DW_TAG_member, name: "gp_offset", scope: !112, file: !2, line: 19, baseType: !34, size: 32)
!115 = !DIDerivedType(tag: DW_TAG_member, name: "fp_offset", scope: !112, file: !2, line: 19, baseType: !34, size: 32, offset: 32)
!116 = !DIDerivedType(tag: DW_TAG_member, name: "overflow_arg_area", scope: !112, file: !2, line: 19, baseType: !70, size: 64, offset: 64)
!117 = !DIDerivedType(tag: DW_TAG_member, name: "reg_save_area", scope: !112, file: !2, line: 19, baseType: !70, size: 64, offset: 128)
!118 = !{!119}
!119 = !DISubrange(count: 1)
!120 = !DILocalVariable(name: "total", scope: !104, file: !2, line: 21, type: !12)
!121 = distinct !DIAssignID()
!122 = !DILocation(line: 0, scope: !104)
!123 = !DILocation(line: 19, column: 3, scope: !104)
!124 = !DILocation(line: 20, column: 3, scope: !104)
!125 = !DILocation(line: 22, column: 18, scope: !104, atomGroup: 10, atomRank: 1)
!126 = !DILocation(line: 22, column: 3, scope: !104, atomGroup: 11, atomRank: 1)
!127 = !DILocation(line: 22, column: 15, scope: !104, atomGroup: 2, atomRank: 2)
!128 = !DILocation(line: 22, column: 39, scope: !104)
!129 = distinct !DIAssignID()
!130 = distinct !DIAssignID()
!131 = !{!80, !80, i64 0}
!132 = !DILocalVariable(name: "value", arg: 1, scope: !133, file: !2, line: 11, type: !12)
!133 = distinct !DISubprogram(name: "square", scope: !2, file: !2, line: 11, type: !134, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !9, retainedNodes: !136, keyInstructions: true)
!134 = !DISubroutineType(types: !135)
!135 = !{!12, !12}
!136 = !{!132}
!137 = !DILocation(line: 0, scope: !133, inlinedAt: !138)
!138 = distinct !DILocation(line: 22, column: 32, scope: !104)
!139 = !DILocation(line: 11, column: 52, scope: !133, inlinedAt: !138, atomGroup: 1, atomRank: 2)
!140 = !DILocation(line: 22, column: 29, scope: !104, atomGroup: 5, atomRank: 2)
!141 = !DILocation(line: 22, column: 18, scope: !104, atomGroup: 3, atomRank: 1)
!142 = !DILocation(line: 22, column: 3, scope: !104, atomGroup: 4, atomRank: 1)
!143 = distinct !{!143, !144, !145, !146, !147}
!144 = !DILocation(line: 22, column: 3, scope: !104)
!145 = !DILocation(line: 22, column: 71, scope: !104)
!146 = !{!"llvm.loop.mustprogress"}
!147 = !{!"llvm.loop.unroll.disable"}
!148 = !DILocation(line: 23, column: 3, scope: !104)
!149 = !DILocation(line: 25, column: 1, scope: !104)
!150 = !DILocation(line: 24, column: 3, scope: !104, atomGroup: 7, atomRank: 1)
!151 = !DILocation(line: 0, scope: !48)
!152 = !DILocation(line: 28, column: 3, scope: !48)
!153 = !DILocation(line: 29, column: 1, scope: !48)
!154 = !DILocation(line: 30, column: 3, scope: !48, atomGroup: 1, atomRank: 1)
!155 = !DILocation(line: 31, column: 25, scope: !156, atomGroup: 2, atomRank: 2)
!156 = distinct !DILexicalBlock(scope: !48, file: !2, line: 30, column: 18)
!157 = !DILocation(line: 31, column: 82, scope: !156, atomGroup: 3, atomRank: 1)
!158 = !DILocation(line: 32, column: 16, scope: !156, atomGroup: 4, atomRank: 1)
!159 = !{i64 1205}
!160 = !DILocation(line: 32, column: 65, scope: !156, atomGroup: 6, atomRank: 1)
!161 = !DILocation(line: 33, column: 25, scope: !156)
!162 = !DILocation(line: 33, column: 25, scope: !156, atomGroup: 7, atomRank: 2)
!163 = !DILocation(line: 33, column: 25, scope: !156, atomGroup: 7, atomRank: 1)
!164 = !DILocation(line: 33, column: 12, scope: !156)
!165 = !DILocation(line: 34, column: 3, scope: !156)
!166 = !DILocation(line: 35, column: 17, scope: !48)
!167 = !DILocation(line: 35, column: 28, scope: !48)
!168 = !DILocation(line: 35, column: 9, scope: !48)
!169 = !{!170, !170, i64 0}
!170 = !{!"any pointer", !81, i64 0}
!171 = !DILocation(line: 36, column: 1, scope: !48)
!172 = !DILocation(line: 37, column: 16, scope: !48)
!173 = !DILocation(line: 37, column: 26, scope: !48)
!174 = !DILocation(line: 37, column: 10, scope: !48)
!175 = !DILocation(line: 37, column: 10, scope: !48, atomGroup: 8, atomRank: 2)
!176 = !DILocation(line: 37, column: 3, scope: !48, atomGroup: 8, atomRank: 1)
!177 = !DISubprogram(name: "report", scope: !2, file: !2, line: 6, type: !178, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!178 = !DISubroutineType(types: !179)
!179 = !{!12, !42, null}
