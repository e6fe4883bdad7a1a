!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = distinct !DISubprogram(name: "g", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocation(line: 2, scope: !4)
!7 = !DIBasicType(name: "int", size: 32)
!8 = !DILocalVariable(name: "x", arg: 1, scope: !3, type: !7)
;;; accepts: inlined code, and a fragment
define void @f(i16 %x) !dbg !3 {
  #dbg_value(i16 %x, !8, !DIExpression(DW_OP_LLVM_fragment, 16, 16), !5)
  ret void, !dbg !DILocation(line: 2, scope: !4, inlinedAt: !5)
}
;;; accepts: a broken node that nothing uses
!9 = !DILocation(line: 1, scope: !2)
;;; rejects: this location belongs to another function: it is in the subprogram `g`
define void @f() !dbg !3 {
  ret void, !dbg !6
}
;;; rejects: in `!llvm.loop`: this location belongs to another function
define void @f() !dbg !3 {
  br label %loop
loop:
  br label %loop, !llvm.loop !9
}
!9 = distinct !{!9, !6}
;;; rejects: two functions have the same `DISubprogram`
define void @f() !dbg !3 {
  ret void
}
define void @thunk() !dbg !3 {
  ret void
}
;;; rejects: the `!dbg` of a declaration cannot be `distinct`
declare !dbg !3 void @f()
;;; rejects: the call to `@f` needs a `!dbg` location
define void @f() !dbg !3 {
  call void @f()
  ret void
}
;;; rejects: a `DILocalVariable` and its location are in different subprograms
define void @g(i32 %x) !dbg !4 {
  #dbg_value(i32 %x, !8, !DIExpression(), !6)
  ret void
}
;;; rejects: two variables are both `arg: 1`
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !8, !DIExpression(), !5)
  #dbg_value(i32 %x, !9, !DIExpression(), !5)
  ret void
}
!9 = !DILocalVariable(name: "context", arg: 1, scope: !3, type: !7)
;;; rejects: a fragment is outside its variable
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !8, !DIExpression(DW_OP_LLVM_fragment, 16, 32), !5)
  ret void
}
;;; rejects: only a fragment can follow `DW_OP_stack_value`
!named = !{!DIExpression(DW_OP_stack_value, DW_OP_deref)}
;;; rejects: the `scope` of a `DILocation` must be a subprogram or a lexical block: found a `DIFile`
!named = !{!9}
!9 = !DILocation(line: 1, scope: !2)
;;; rejects: the `types` of a `DISubroutineType` must be a list of types: found a string
!named = !{!9}
!9 = !DISubroutineType(types: !{null, !"int"})
;;; rejects: a `DICompileUnit` is not listed
!named = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
;;; rejects: a `DISubprogram` retains a `DILocalVariable` of another
!named = !{!9}
!9 = distinct !DISubprogram(name: "h", spFlags: DISPFlagDefinition, unit: !1, retainedNodes: !{!8})
;;; unknown: field `colour` of `DIBasicType`
!named = !{!9}
!9 = !DIBasicType(name: "int", colour: 3)
;;; rejects: this `DIAssignID` is also on an instruction of `@copy`
define void @f() !dbg !3 {
  %x = alloca i32, !DIAssignID !9
  #dbg_assign(i1 poison, !8, !DIExpression(), !9, ptr %x, !DIExpression(), !5)
  ret void
}
define void @copy() {
  %x = alloca i32, !DIAssignID !9
  ret void
}
!9 = distinct !DIAssignID()
;;; rejects: `#dbg_declare` needs an address
define void @f(float %x) !dbg !3 {
  #dbg_declare(float %x, !8, !DIExpression(), !5)
  ret void
}
;;; rejects: only a `swiftasync` parameter can have `DW_OP_LLVM_entry_value`
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !8, !DIExpression(DW_OP_LLVM_entry_value, 1), !5)
  ret void
}
;;; unknown: word `DW_TAG_hologram`
!9 = !GenericDINode(tag: DW_TAG_hologram)
