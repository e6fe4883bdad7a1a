;;; rejects: argument 1 of `@llvm.s390.vfidb` must be an immediate constant
declare <2 x double> @llvm.s390.vfidb(<2 x double>, i32, i32)
define void @f(<2 x double> %v, i32 %mode) {
  call <2 x double> @llvm.s390.vfidb(<2 x double> %v, i32 %mode, i32 0)
  ret void
}

;;; rejects: its signature is `{
declare { <2 x i64>, <2 x i32> } @llvm.aarch64.neon.ld2.v2i32.p0(ptr)
define void @f(ptr %p) {
  call { <2 x i64>, <2 x i32> } @llvm.aarch64.neon.ld2.v2i32.p0(ptr %p)
  ret void
}

;;; rejects: its format needs at least 8 elements
declare <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v4i32(<4 x i32>, <4 x i32>, <4 x float>, i32, i32, i32, i32, i32, i32)
define void @f(<4 x i32> %m, <4 x float> %sum) {
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v4i32(<4 x i32> %m, <4 x i32> %m, <4 x float> %sum, i32 4, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}

;;; rejects: argument 0 of `@llvm.preserve.array.access.index.p0.p0` needs `elementtype`
declare ptr @llvm.preserve.array.access.index.p0.p0(ptr, i32, i32)
define void @f(ptr %p) {
  call ptr @llvm.preserve.array.access.index.p0.p0(ptr %p, i32 0, i32 1)
  ret void
}

;;; rejects: `@llvm.objc.retain` cannot have type `ptr (i32)`
declare ptr @llvm.objc.retain(i32)
define void @f() {
  call ptr @llvm.objc.retain(i32 0)
  ret void
}

;;; accepts: a name that no version has is an ordinary external function
declare void @llvm.not.an.intrinsic(i32)
define void @f() {
  call void @llvm.not.an.intrinsic(i32 0)
  ret void
}
