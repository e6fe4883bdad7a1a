source_filename = "caf\C3\A9.c"

%0 = type <{ i8, [2 x i16] }>
%"a b" = type opaque

$group = comdat largest

@0 = internal thread_local(initialexec) addrspace(3) global %0 <{ i8 -1, [2 x i16] [i16 1, i16 2] }>, section "s", comdat($group), align 4
@"0" = external global %"a b", code_model "large"
@near = global [3 x double] [double 0x3FEFF7CED916872B, double 1.000000e-01, double -0.000000e+00]
@wide = global i200 -803469022129495137770981046170581301261101496891396417650688
@target = global ptr blockaddress(@flow, %3)
@signed = global ptr ptrauth (ptr @wide, i32 2, i64 7)
@inner = global ptr getelementptr nuw inrange(-8, 8) (i8, ptr @wide, i64 8)

@picked = ifunc void (), ptr @resolver

declare ptr @resolver()

define fastcc range(i32 0, 9) i32 @flow(i32 %0, ptr dead_on_return noundef captures(address, ret: provenance) initializes((0, 4)) %p) !dbg !3 {
entry:
    #dbg_value(!DIArgList(i32 %0, i32 %sum), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
  %1 = cmpxchg weak ptr %p, i32 0, i32 %0 syncscope("agent") acq_rel monotonic, align 4
  %2 = extractvalue { i32, i1 } %1, 0
  switch i32 %2, label %3 [
    i32 -7, label %"the end"
  ]

3:                                                ; preds = %3, %entry
  %sum = phi i32 [ %next, %3 ], [ 0, %entry ]
  %next = add nuw nsw i32 %sum, 1, !dbg !6
  %4 = icmp samesign ult i32 %next, 8
  br i1 %4, label %3, label %"the end", !llvm.loop !7

"the end":                                        ; preds = %3, %entry
  %5 = fmul fast <vscale x 2 x float> splat (float 2.000000e+00), zeroinitializer
  %6 = tail call i32 asm sideeffect "nop", "=r"() #0
  ret i32 %6
}

define void @unwinding() personality ptr @resolver {
  invoke void @picked()
          to label %done unwind label %dispatch

dispatch:                                         ; preds = %0
  %switch = catchswitch within none [label %handler] unwind to caller

handler:                                          ; preds = %dispatch
  %pad = catchpad within %switch [ptr null, i32 64]
  call void @picked() [ "funclet"(token %pad) ]
  catchret from %pad to label %done

done:                                             ; preds = %handler, %0
  ret void
}

attributes #0 = { allocsize(0) memory(read, argmem: readwrite) "key"="value" }

!llvm.dbg.cu = !{!1}

!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "flow", scope: !2, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DIEnumerator(name: "most", value: 18446744073709551615, isUnsigned: true)
!5 = !DILocalVariable(name: "n", arg: 1, scope: !3)
!6 = !DILocation(line: 123456789, column: 10, scope: !3)
!7 = distinct !{!7, !"text", i64 -5000000000, null}
