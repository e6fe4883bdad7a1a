; LLVM 14's casts, on a 32-bit target, with debug intrinsics.
target datalayout = "e-p:32:32"
%item = type { i16, i32 }

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

@items = internal global [4 x %item] zeroinitializer
@spelt_out = internal global { i16, [2 x i8], i32 } zeroinitializer, !dbg !8

define void @casts(i32 %i) !dbg !10 {
  %piece = alloca i16 ; removed
  %bytes = bitcast i16* %piece to i8* ; removed
  call void @llvm.lifetime.start.p0i8(i64 2, i8* %bytes) ; removed
  call void @llvm.dbg.declare(metadata i16* %piece, metadata !11, metadata !DIExpression(DW_OP_LLVM_fragment, 16, 16)), !dbg !12 ; removed
  store i16 0, i16* %piece, !dbg !12 ; removed
  %first = getelementptr inbounds [4 x %item], [4 x %item]* @items, i32 0, i32 %i, i32 0
  store i16 1, i16* %first
  %start = bitcast i16* %first to i8* ; removed
  %padding = getelementptr inbounds i8, i8* %start, i32 2 ; removed
  %typed = bitcast i8* %padding to i16* ; removed
  %value = load i16, i16* bitcast (i8* getelementptr (i8, i8* bitcast ([4 x %item]* @items to i8*), i32 10) to i16*) ; removed
  store i16 %value, i16* %typed ; removed
  store i8 1, i8* getelementptr ({ i16, [2 x i8], i32 }, { i16, [2 x i8], i32 }* @spelt_out, i32 0, i32 1, i32 1) ; removed
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!8})
!1 = !DIFile(filename: "item.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "item", file: !1, size: 64, elements: !{!4, !5})
!4 = !DIDerivedType(tag: DW_TAG_member, name: "kind", scope: !3, baseType: !6, size: 16)
!5 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !3, baseType: !7, size: 32, offset: 32)
!6 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "spelt_out", scope: !0, file: !1, type: !3, isLocal: true)
!10 = distinct !DISubprogram(name: "casts", scope: !1, file: !1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "local", scope: !10, file: !1, type: !3)
!12 = !DILocation(line: 3, scope: !10)
