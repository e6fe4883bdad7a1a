target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, ptr }

$group = comdat largest

@group = global %pair { i32 -7, ptr @text }, section "data", comdat, align 16
@text = private unnamed_addr constant [3 x i8] c"hi\00"
@wide = internal thread_local(initialexec) global i128 -170141183460469231731687303715884105728
@long = global x86_fp80 0xK4000C90FDAA22168C235, partition "far"
@numbers = global [2 x double] [double 1.500000e+00, double -2.000000e+00]
@spread = global <4 x i7> splat (i7 3)
@inside = global ptr getelementptr inbounds nuw inrange(-4, 4) (i8, ptr @group, i64 4)
@label = global ptr blockaddress(@jumps, %there)

@other = hidden alias i32, ptr @group

declare i32 @personality(...)

declare void @takes(%pair, ptr byval(%pair) align 8, ptr initializes((0, 4))) memory(read, argmem: write)

define range(i32 0, 9) i32 @jumps(ptr %p, i32 %n) {
entry:
  indirectbr ptr %p, [label %there]

there:
  %i = phi i32 [ 0, %entry ], [ %next, %there ]
  %next = add nuw nsw i32 %i, 1
  switch i32 %next, label %there [
    i32 8, label %done
  ]

done:
  %old = atomicrmw volatile umax ptr %p, i32 %n syncscope("agent") acquire, align 4
  %both = cmpxchg weak ptr %p, i32 %old, i32 1 acq_rel monotonic, align 4
  %won = extractvalue { i32, i1 } %both, 1
  %real = uitofp nneg i32 %n to float
  %picked = select nnan i1 %won, float %real, float 1.000000e+00
  %same = icmp samesign ult i32 %n, 3
  ret i32 %i
}

define void @unwinds(ptr %p) personality ptr @personality {
entry:
  invoke void @unwinds(ptr %p) [ "deopt"(i32 1) ] to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller

catch:
  %pad = catchpad within %switch [ptr null]
  catchret from %pad to label %done

done:
  tail call void asm sideeffect "nop", "r"(ptr %p)
  ret void
}

define i32 @debugged(i32 %x) !dbg !4 {
    #dbg_value(i32 %later, !6, !DIExpression(), !8)
  %slot = alloca i32, align 4
    #dbg_declare(ptr %slot, !6, !DIExpression(), !8)
    #dbg_value(!DIArgList(i32 %x, i32 2), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !8)
  %later = load i32, ptr %slot, align 4, !dbg !8, !noundef !2
    #dbg_value(i32 %later, !6, !DIExpression(), !8)
  ret i32 %later, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "debugged", scope: !1, file: !1, line: 3, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !2)
!6 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 4, type: !7)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 5, column: 2, scope: !4, atomGroup: 1, atomRank: 2)
