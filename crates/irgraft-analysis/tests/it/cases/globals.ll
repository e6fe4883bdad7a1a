;;; rejects: parameter 0: `nonnull` is not allowed on `i32`
declare void @f(i32 nonnull)
;;; rejects: `sret` is on parameter 2
declare void @f(ptr, ptr, ptr sret(i32))
;;; rejects: a function with `sret` must return `void`
declare i32 @f(ptr sret(i32))
;;; rejects: more than one parameter is `nest`
declare void @f(ptr nest, ptr nest)
;;; rejects: `byval` and `inreg` are mutually exclusive
declare void @f(ptr byval(i32) inreg)
;;; rejects: parameter 0 cannot be `returned`
declare i32 @f(ptr returned)
;;; rejects: `allocsize` names parameter 0
declare ptr @f(ptr, i64) allocsize(0)
;;; rejects: `optnone` needs `noinline`
declare void @f() optnone
;;; rejects: a variadic argument cannot be `sret`
define void @f(...) {
  call void (...) @f(ptr sret(i32) null)
  ret void
}
;;; rejects: a `fastcc` function cannot be variadic
declare fastcc void @f(...)
;;; rejects: cannot be in a comdat
$f = comdat any
define available_externally void @f() comdat {
  ret void
}
;;; rejects: a `common` variable must be zero
@v = common global i32 1
;;; rejects: an alias must reference a definition
@v = external global i32
@a = alias i32, ptr @v
;;; rejects: aliases form a cycle
@a = alias i32, ptr @b
@b = alias i32, ptr getelementptr (i8, ptr @a, i64 4)
;;; accepts: aliases that share a target
@v = global i32 0
@a = alias i32, ptr @c
@b = alias i32, ptr @c
@c = alias i32, ptr @v
;;; rejects: a constructor or destructor is
@llvm.global_ctors = appending global [1 x { ptr, ptr, ptr }] zeroinitializer
;;; rejects: there are two module flags called `a`
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"a", i32 1}
!1 = !{i32 1, !"a", i32 2}
;;; rejects: the address of `@llvm.trap` is taken
declare void @llvm.trap()
@p = global ptr @llvm.trap
;;; rejects: `@llvm.smax.i32` cannot have type `i32 (i32, i64)`
declare i32 @llvm.smax.i32(i32, i64)
define void @f() {
  %v = call i32 @llvm.smax.i32(i32 0, i64 0)
  ret void
}
;;; rejects: argument 1 of `@llvm.ctlz.i32` must be an immediate constant
declare i32 @llvm.ctlz.i32(i32, i1)
define void @f(i1 %c) {
  %v = call i32 @llvm.ctlz.i32(i32 0, i1 %c)
  ret void
}
;;; rejects: `llvm.lifetime.start` takes only an `alloca` or `poison`
declare void @llvm.lifetime.start.p0(ptr)
define void @f(ptr %p) {
  call void @llvm.lifetime.start.p0(ptr %p)
  ret void
}
;;; accepts: old signatures that LLVM upgrades, and an intrinsic that nobody knows
declare i32 @llvm.ctlz.i32(i32)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i32, i1)
declare token @llvm.from.the.future(metadata)
define void @f(ptr %p) {
  %v = call i32 @llvm.ctlz.i32(i32 1)
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i32 1, i1 false)
  %t = call token @llvm.from.the.future(metadata !{})
  ret void
}
;;; rejects: debug info needs the module flag `Debug Info Version`
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: "/"))
;;; unknown: attribute `quantum`
declare void @f() quantum
declare void @g() quantum nounwind
;;; accepts: a constant argument that LLVM folds
declare ptr @llvm.returnaddress(i32)
define void @f() {
  %v = call ptr @llvm.returnaddress(i32 add (i32 1, i32 2))
  ret void
}
;;; rejects: `elementtype` is allowed only on a call to an intrinsic
define void @f(ptr %p) {
  call void @f(ptr elementtype(i32) %p)
  ret void
}
;;; rejects: `@llvm.used` is used as a value
@llvm.used = appending global [1 x ptr] [ptr @p]
@p = global ptr @llvm.used
;;; rejects: `%a` is a recursive struct
%a = type { i8, %b }
%b = type { [1 x %a] }
;;; rejects: `"target-features"` needs a `+` or `-`
declare void @f() "target-features"="+sse,avx"
