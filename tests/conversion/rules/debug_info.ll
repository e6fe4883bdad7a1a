; Every case of this file includes the lines before the first one.
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !7, type: !3)
!6 = !DILocation(line: 1, scope: !7)

; CASE records-become-calls: 22 to 18
define void @f(i32 %x) !dbg !7 {
    #dbg_value(i32 %x, !5, !DIExpression(), !DILocation(line: 2, scope: !7, atomGroup: 1, atomRank: 1))
    #dbg_value(i32 %x, !5, !DIExpression(DW_OP_neg, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8), !6)
  musttail call void @f(i32 %x), !dbg !6
    #dbg_value(i32 0, !5, !DIExpression(), !6)
  ret void
}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!7 = distinct !DISubprogram(name: "f", type: !4, spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true)
; EXPECT call void @llvm.dbg.value(metadata i32 %x,
; EXPECT call void @llvm.dbg.value(metadata i1 undef,
; EXPECT !DIExpression(DW_OP_LLVM_fragment, 0, 8)
; LOSS 1 × debug record `#dbg_value`
; LOSS 1 × debug-info field `atomGroup`
; LOSS 1 × debug-info field `atomRank`
; LOSS 1 × debug-info field `keyInstructions`
; LOSS 1 × variable location with the DWARF operation `neg`

; CASE calls-become-records: 16 to 22
define void @f(ptr %p) !dbg !7 {
  call void @llvm.dbg.addr(metadata ptr %p, metadata !5, metadata !DIExpression()), !dbg !6
  ret void
}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!7 = distinct !DISubprogram(name: "f", type: !4, spFlags: DISPFlagDefinition, unit: !0)
; EXPECT #dbg_value(ptr %p,
; EXPECT !DIExpression(DW_OP_deref)
; ABSENT @llvm.dbg

; CASE assignments-become-values: 22 to 15
define void @f() !dbg !7 {
  %x = alloca i32, !DIAssignID !8
    #dbg_assign(i1 poison, !5, !DIExpression(), !8, ptr %x, !DIExpression(), !6)
    #dbg_assign(i32 7, !5, !DIExpression(), !9, ptr %x, !DIExpression(), !6)
  ret void
}
!8 = distinct !DIAssignID()
!9 = distinct !DIAssignID()
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!7 = distinct !DISubprogram(name: "f", type: !4, spFlags: DISPFlagDefinition, unit: !0)
; EXPECT @llvm.dbg.value(metadata ptr %x,
; EXPECT !DIExpression(DW_OP_deref)
; EXPECT @llvm.dbg.value(metadata i32 7,
; ABSENT DIAssignID
; LOSS 2 × debug record `#dbg_assign`
; LOSS 1 × metadata `!DIAssignID`

; CASE nodes-get-older-forms: 22 to 14
!8 = !DIDerivedType(tag: DW_TAG_variable, name: "count", baseType: !9, flags: DIFlagStaticMember)
!9 = !DISubrangeType(name: "digit", size: 32, baseType: !3, lowerBound: 0, upperBound: 9)
!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C_plus_plus, retainedTypes: !{!8}, file: !2, emissionKind: FullDebug)
!7 = distinct !DISubprogram(name: "f", type: !4, spFlags: DISPFlagDefinition, unit: !0)
; EXPECT language: DW_LANG_C_plus_plus_14
; EXPECT tag: DW_TAG_member, name: "count"
; EXPECT tag: DW_TAG_typedef, name: "digit"
; LOSS 1 × debug-info field `sourceLanguageName`
; LOSS 1 × debug-info field `tag`
; LOSS 1 × debug-info node `DISubrangeType`

; CASE static-local-moves-to-the-unit: 23 to 22
define void @f() !dbg !7 { ret void }
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "count", scope: !10, type: !3, isLocal: true, isDefinition: true)
!10 = distinct !DILexicalBlock(scope: !7)
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!7 = distinct !DISubprogram(name: "f", type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!8})
; EXPECT globals:
; ABSENT DILexicalBlock
; LOSS 1 × debug-info field `scope`

; CASE local-import-moves-to-the-subprogram: 16 to 22
define void @f() !dbg !7 { ret void }
!8 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !7, entity: !3)
!0 = distinct !DICompileUnit(language: DW_LANG_C11, imports: !{!8}, file: !2, emissionKind: FullDebug)
!7 = distinct !DISubprogram(name: "f", type: !4, spFlags: DISPFlagDefinition, unit: !0)
; EXPECT retainedNodes:
; EXPECT DW_TAG_imported_declaration

; CASE size-that-is-not-a-number: 22 to 20
; EXPECT !DIBasicType(name: "narrow", size: 8)
; EXPECT !DIBasicType(name: "text")
; LOSS 1 × debug-info field `size`
!types = !{!900, !901}
!900 = !DIBasicType(name: "narrow", size: i32 8)
!901 = !DIBasicType(name: "text", size: !"eight")
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!7 = distinct !DISubprogram(name: "f", type: !4, spFlags: DISPFlagDefinition, unit: !0)
