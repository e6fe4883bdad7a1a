;;; rejects: `%sum` is used before it is defined: defined in `%then`, which does not dominate `%join`
define i32 @f(i1 %c) {
  br i1 %c, label %then, label %join
then:
  %sum = add i32 1, 2
  br label %join
join:
  ret i32 %sum
}
;;; rejects: `%b` is used before it is defined: it comes later
define void @f() {
  %a = add i32 %b, 1
  %b = add i32 1, 1
  ret void
}
;;; rejects: `%a` uses its own result
define void @f() {
  %a = add i32 %a, 1
  ret void
}
;;; accepts: any order in code that never runs
define void @f() {
  ret void
dead:
  %a = add i32 %a, %b
  %b = add i32 %a, 1
  br label %dead
}
;;; rejects: the entry block `%top` cannot be branched to
define void @f() {
top:
  br label %top
}
;;; rejects: `%p` has no value for an edge from `%side`
define void @f(i1 %c) {
top:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %p = phi i32 [0, %top]
  ret void
}
;;; rejects: `%p` has an extra incoming value for `%join`
define void @f() {
top:
  br label %join
join:
  %p = phi i32 [0, %top], [1, %join]
  ret void
}
;;; rejects: `%p` has different values for `%top`
define void @f(i1 %c) {
top:
  br i1 %c, label %join, label %join
join:
  %p = phi i32 [0, %top], [1, %top]
  ret void
}
;;; accepts: a value for each of two edges from one block, and a phi that names itself
define void @f(i1 %c) {
top:
  br i1 %c, label %loop, label %loop
loop:
  %p = phi i32 [0, %top], [%p, %loop], [0, %top]
  br label %loop
}
;;; rejects: the phis of `%next` must come first
define void @f() {
top:
  br label %next
next:
  %a = add i32 1, 1
  %p = phi i32 [0, %top]
  ret void
}
;;; rejects: `%late` is used before it is defined
define void @f() {
top:
  br label %next
next:
  %p = phi i32 [%late, %top]
  %late = add i32 1, 1
  ret void
}
;;; rejects: an atomic `load` does not support `i24`
define void @f(ptr %p) {
  %v = load atomic i24, ptr %p monotonic, align 4
  ret void
}
;;; rejects: `%slot` is `swifterror`, but `ptrtoint` uses it
define void @f(ptr swifterror %slot) {
  %n = ptrtoint ptr %slot to i64
  ret void
}
;;; rejects: the address of the entry block of `@f` is taken
@p = global ptr blockaddress(@f, %top)
define void @f() {
top:
  ret void
}
;;; rejects: a `musttail` call must be followed by a `ret`
define void @f(ptr %p) {
  musttail call void @f(ptr %p)
  store i8 0, ptr %p
  ret void
}
;;; rejects: a `musttail` call must have its caller's type
declare void @g(ptr, i32)
define void @f(i32 %n) {
  musttail call void @g(ptr null, i32 %n)
  ret void
}
;;; rejects: they differ in `byval`
define void @f(ptr byval(i32) %p) {
  musttail call void @f(ptr %p)
  ret void
}
;;; accepts: other parameters in a convention made for tail calls
declare tailcc void @g(ptr, i32)
define tailcc void @f() {
  musttail call tailcc void @g(ptr null, i32 0)
  ret void
}
;;; rejects: argument 0 does not match the constraint `=*m`
define void @f(ptr %p) {
  call void asm "", "=*m"(ptr %p)
  ret void
}
;;; rejects: a call can have only one `deopt` bundle
define void @f() {
  call void @f() ["deopt"(), "deopt"()]
  ret void
}
;;; rejects: this `br` needs 2 integers as branch weights
define void @f(i1 %c) {
  br i1 %c, label %out, label %out, !prof !{!"branch_weights", i32 1}
out:
  ret void
}
;;; rejects: the bounds of these ranges must be integers of type `i32`
define void @f(ptr %p) {
  %v = load i32, ptr %p, !range !{i8 0, i8 2}
  ret void
}
;;; accepts: ranges of which the last wraps
define void @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 -3, i8 0, i8 100, i8 -100}
  ret void
}
;;; rejects: `!nonnull` is allowed only on a `load` of a pointer
define ptr @f() {
  %v = call ptr @f(), !nonnull !{}
  ret ptr %v
}
;;; rejects: the offset of a `!tbaa` tag is not that of a field
define void @f(ptr %p) {
  store i32 0, ptr %p, !tbaa !{!2, !1, i64 2}
  ret void
}
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"pair", !1, i64 0, !1, i64 4}
;;; accepts: a type that is written twice
define void @f(ptr %p) {
  store i32 0, ptr %p, !tbaa !{!2, !3, i64 4}
  ret void
}
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"pair", !1, i64 0, !1, i64 4}
!3 = !{!"int", !0, i64 0}
