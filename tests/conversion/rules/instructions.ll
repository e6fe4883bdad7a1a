; CASE flags-are-weakened: 22 to 17
define i1 @f(ptr %p, i32 %x) {
  %wide = zext nneg i32 %x to i64
  %q = getelementptr inbounds nuw i8, ptr %p, i64 %wide
  %address = ptrtoaddr ptr %q to i64
  %odd = or disjoint i64 %address, 1
  %low = trunc nuw i64 %odd to i32
  %less = icmp samesign ult i32 %low, %x
  ret i1 %less
}
; EXPECT %q = getelementptr inbounds i8, ptr %p, i64 %wide %address = ptrtoint ptr %q to i64
; LOSS 2 × flag `nuw`
; LOSS 1 × flag `disjoint`
; LOSS 1 × flag `nneg`
; LOSS 1 × flag `samesign`

; CASE speculated-range-is-dropped: 22 to 16
define i8 @f(ptr %p, i1 %c) {
  %speculated = load i8, ptr %p, !range !0
  %certain = load i8, ptr %p, !range !0, !noundef !{}
  %result = select i1 %c, i8 %speculated, i8 %certain, !prof !{!"branch_weights", !"expected", i32 9, i32 1}
  ret i8 %result
}
!0 = !{i8 0, i8 2}
; EXPECT %speculated = load i8, ptr %p %certain = load i8, ptr %p, !range
; EXPECT !{!"branch_weights", i32 9, i32 1}
; LOSS 1 × metadata `!prof`
; LOSS 1 × metadata `!range`

; CASE bytes-are-integers: 23 to 22
define ptr @f(ptr %p) {
  %bytes = load b64, ptr %p
  %q = bitcast b64 %bytes to ptr
  ret ptr %q
}
; EXPECT %bytes = load i64, ptr %p %q = inttoptr i64 %bytes to ptr

; CASE atomic-loop: 22 to 15
define i32 @f(ptr %p, i32 %limit) {
  %old = atomicrmw volatile uinc_wrap ptr %p, i32 %limit syncscope("agent") acq_rel, align 4
  ret i32 %old
}
; EXPECT cmpxchg weak volatile ptr %p, i32 %old, i32 %5 syncscope("agent") acq_rel monotonic, align 4

; CASE atomic-types: 22 to 14
define <2 x float> @f(ptr %p) {
  %old = atomicrmw xchg ptr %p, ptr %p seq_cst, align 8
  %pair = load atomic <2 x float>, ptr %p acquire, align 8
  store atomic <2 x float> %pair, ptr %p release, align 8
  ret <2 x float> %pair
}
; EXPECT atomicrmw xchg i64*
; EXPECT load atomic i64
; EXPECT store atomic i64

; CASE removed-expressions-become-instructions: 14 to 22
@g = global i32 0
define i64 @f() {
  ret i64 udiv (i64 ptrtoint (i32* @g to i64), i64 3)
}
; EXPECT %1 = udiv i64 ptrtoint (ptr @g to i64), 3 ret i64 %1

; CASE removed-expression-in-initializer: 16 to 22
@g = global i64 and (i64 ptrtoint (ptr @g to i64), i64 255)
; REJECT in `@g`: the constant expression `and` needs LLVM 17 or earlier

; CASE inrange: 22 to 18
@table = constant { [2 x ptr] } zeroinitializer
@entry = global ptr getelementptr inbounds inrange(-8, 8) ({ [2 x ptr] }, ptr @table, i32 0, i32 0, i32 1)
; EXPECT getelementptr inbounds ({ [2 x ptr] }, ptr @table, i32 0, i32 0, i32 1)
; LOSS 1 × flag `inrange`

; CASE labels-become-arguments: 22 to 14
define void @f(i32 %x) {
  callbr void asm "jmp ${1:l}", "r,!i,~{cc}"(i32 %x) to label %next [label %far]
next:
  ret void
far:
  ret void
}
; EXPECT "r,i,~{cc}"(i32 %x, i8* blockaddress(@f, %far))

; CASE labels-become-constraints: 14 to 22
define void @f(i32 %x) {
  callbr void asm "jmp ${1:l}", "r,X,~{cc}"(i32 %x, i8* blockaddress(@f, %far)) to label %next [label %far]
next:
  ret void
far:
  ret void
}
; EXPECT "r,!i,~{cc}"(i32 %x) to label %next [label %far]

; CASE outputs-at-labels: 22 to 16
target triple = "aarch64-unknown-linux-gnu"
define i32 @f(i32 %x) {
  %y = callbr i32 asm "adds ${0:w}, ${1:w}, $$1; b.vs ${2:l}", "=r,r,!i"(i32 %x) to label %next [label %far]
next:
  ret i32 0
far:
  ret i32 %y
}
; EXPECT "adds ${0:w}, ${2:w}, $$1
; EXPECT "=r,=r,r"(i32 %x)
; EXPECT label %next [ i32 1, label %far ]

; CASE wide-integer-operations-become-loops: 22 to 15
define i200 @f(i200 %x, i200 %y) {
  %quotient = sdiv i200 %x, %y
  %real = sitofp i200 %quotient to double
  %integer = fptoui double %real to i200
  ret i200 %integer
}
; EXPECT uitofp i128
; EXPECT to i128
; ABSENT sdiv
; ABSENT sitofp

; CASE atomic-types-of-one-back-end: 22 to 14
target triple = "powerpc64le-unknown-linux-gnu"
define float @f(ptr %p) {
  %q = load atomic ptr, ptr %p acquire, align 8
  %x = load atomic float, ptr %q acquire, align 4
  ret float %x
}
; EXPECT load atomic i64
; EXPECT load atomic i32

; CASE convergence-token-of-a-call-that-is-not-convergent: 22 to 18
define void @f() {
  %token = call token @llvm.experimental.convergence.anchor()
  call void @g() [ "convergencectrl"(token %token) ]
  ret void
}
declare void @g()
; EXPECT call void @g() #
; EXPECT = { convergent }

; CASE intrinsic-that-unwinds-within-a-funclet: 22 to 18
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @llvm.seh.scope.begin() to label %done unwind label %outer
outer:
  %pad = cleanuppad within none []
  invoke void @llvm.seh.scope.end() to label %leave unwind label %inner
inner:
  %nested = cleanuppad within %pad []
  cleanupret from %nested unwind to caller
leave:
  cleanupret from %pad unwind to caller
done:
  ret void
}
declare i32 @__CxxFrameHandler3(...)
; REJECT in `@f`: an `invoke` of `llvm.seh.scope.end` without a `funclet` bundle needs LLVM 19 or later
