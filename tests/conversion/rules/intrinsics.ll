; CASE lifetime-gets-size: 22 to 21
define void @f() {
  %array = alloca [3 x i32]
  call void @llvm.lifetime.start.p0(ptr nonnull %array)
  ret void
}
; EXPECT call void @llvm.lifetime.start.p0(i64 12, ptr nonnull %array)

; CASE lifetime-loses-size: 14 to 22
define void @direct() {
  %array = alloca [3 x i8]
  %first = getelementptr [3 x i8], [3 x i8]* %array, i64 0, i64 0
  call void @llvm.lifetime.start.p0i8(i64 3, i8* %first)
  ret void
}
define void @indirect(i8* %p) {
  call void @llvm.lifetime.start.p0i8(i64 3, i8* %p)
  ret void
}
declare void @llvm.lifetime.start.p0i8(i64, i8*)
; EXPECT call void @llvm.lifetime.start.p0(ptr %array)
; EXPECT @indirect(ptr %p) { ret void }
; LOSS 1 × intrinsic `llvm.lifetime`

; CASE alignment-becomes-operand: 22 to 14
define <2 x i32> @f(ptr %p, <2 x i1> %mask) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %p, <2 x i1> %mask, <2 x i32> zeroinitializer)
  ret <2 x i32> %v
}
; EXPECT @llvm.masked.load.v2i32.p0v2i32(<2 x i32>* %1, i32 4, <2 x i1> %mask,

; CASE alignment-becomes-attribute: 21 to 22
define void @f(ptr %p, <2 x i1> %mask) {
  call void @llvm.masked.store.v2i32.p0(<2 x i32> zeroinitializer, ptr %p, i32 8, <2 x i1> %mask)
  ret void
}
; EXPECT ptr align 8 %p, <2 x i1> %mask)

; CASE names-follow-the-version: 23 to 14
define void @f(ptr %p, <2 x i8> %v, ...) {
  call void @llvm.va_start.p0(ptr %p)
  %stack = call ptr @llvm.stacksave.p0()
  %caller = call ptr @llvm.returnaddress.p0(i32 0)
  %mode = call i32 @llvm.get.rounding()
  %reversed = call <2 x i8> @llvm.vector.reverse.v2i8(<2 x i8> %v)
  %spliced = call <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8> %v, <2 x i8> %v, i32 1)
  ret void
}
; EXPECT call void @llvm.va_start(i8* %p) %stack = call i8* @llvm.stacksave() %caller = call i8* @llvm.returnaddress(i32 0)
; EXPECT @llvm.flt.rounds()
; EXPECT @llvm.experimental.vector.reverse.v2i8(
; EXPECT @llvm.experimental.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 -1)

; CASE typed-overloads-merge: 14 to 22
define void @f(i8* %p, i32* %q) {
  call void @llvm.prefetch.p0i8(i8* %p, i32 0, i32 0, i32 1)
  call void @llvm.prefetch.p0i32(i32* %q, i32 0, i32 0, i32 1)
  %word = call i64 @llvm.aarch64.ldxr.p0i32(i32* %q)
  ret void
}
; EXPECT @llvm.prefetch.p0(ptr %p, i32 0, i32 0, i32 1) call void @llvm.prefetch.p0(ptr %q,
; EXPECT @llvm.aarch64.ldxr.p0(ptr elementtype(i32) %q)

; CASE element-type-becomes-pointee: 22 to 14
define void @f(ptr %p) {
  %word = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i32) %p)
  %byte = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i8) %p)
  ret void
}
; EXPECT @llvm.aarch64.ldxr.p0i32(i32* elementtype(i32) %1)
; EXPECT @llvm.aarch64.ldxr.p0i8(i8* elementtype(i8) %p)

; CASE mmx-operands-are-cast: 22 to 19
define <1 x i64> @f(<1 x i64> %v) {
  %sum = call <1 x i64> @llvm.x86.mmx.padd.b(<1 x i64> %v, <1 x i64> %v)
  ret <1 x i64> %sum
}
; EXPECT call x86_mmx @llvm.x86.mmx.padd.b(x86_mmx %1, x86_mmx %2)

; CASE mmx-becomes-vector: 19 to 20
declare x86_mmx @f(x86_mmx)
; EXPECT declare <1 x i64> @f(<1 x i64>)

; CASE expansions: 22 to 14
@counter = thread_local global i32 0
define i8 @f(i32 %x, float %y) {
  %address = call ptr @llvm.threadlocal.address.p0(ptr @counter)
  store i32 %x, ptr %address
  %scaled = call float @llvm.ldexp.f32.i32(float %y, i32 %x)
  call void (...) @llvm.fake.use(i32 %x)
  call void @llvm.memset.inline.p0.i64(ptr @counter, i8 0, i64 4, i1 false)
  %order = call i8 @llvm.scmp.i8.i32(i32 %x, i32 0)
  ret i8 %order
}
; EXPECT store i32 %x, i32* @counter %scaled = call float @ldexpf(float %y, i32 signext %x)
; EXPECT store <4 x i8> zeroinitializer
; EXPECT %1 = icmp sgt i32 %x, 0
; ABSENT @llvm.
; LOSS 1 × intrinsic `llvm.fake.use`

; CASE newer-target-intrinsic: 22 to 16
define void @f(ptr %p, i64 %size, <2 x i64> %v) {
  %message = call <4 x i64> @llvm.x86.vsha512msg1(<4 x i64> zeroinitializer, <2 x i64> %v)
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %p, ptr %p, i64 %size, i1 false)
  ret void
}
; REJECT in `@f`: the intrinsic `llvm.x86.vsha512msg1` needs LLVM 17 or later
; REJECT in `@f`: the intrinsic `llvm.memcpy.inline.p0.p0.i64` with an argument that is not constant needs LLVM 19 or later

; CASE coroutine-end-gets-result: 22 to 17
define i1 @f() presplitcoroutine {
  call void @llvm.coro.end(ptr null, i1 true, token none)
  %is_ramp = call i1 @llvm.coro.is_in_ramp()
  ret i1 %is_ramp
}
; EXPECT %1 = call i1 @llvm.coro.end(ptr null, i1 true) %is_ramp = xor i1 %1, true

; CASE coroutine-end-loses-result: 17 to 22
define i1 @f() presplitcoroutine {
  %is_resume = call i1 @llvm.coro.end(ptr null, i1 true)
  ret i1 %is_resume
}
; EXPECT call void @llvm.coro.end(ptr null, i1 true, token none) %1 = call i1 @llvm.coro.is_in_ramp() %2 = xor i1 %1, true

; CASE await-suspend-calls-its-wrapper: 22 to 18
declare ptr @wrapper(ptr, ptr)
define void @f(ptr %awaiter, ptr %frame) presplitcoroutine {
  call void @llvm.coro.await.suspend.handle(ptr %awaiter, ptr %frame, ptr @wrapper)
  ret void
}
; EXPECT %1 = call ptr @wrapper(ptr %awaiter, ptr %frame) #1 call void @llvm.coro.resume(ptr %1)

; CASE symmetric-transfer-needs-the-intrinsic: 18 to 22
define i8 @f(ptr %next) presplitcoroutine {
  call void @llvm.coro.resume(ptr %next)
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  ret i8 %state
}
; REJECT in `@f`: symmetric transfer by `llvm.coro.resume` needs LLVM 18 or earlier

; CASE pattern-becomes-loop: 22 to 19
define void @f(ptr %p, i64 %count) {
  call void @llvm.experimental.memset.pattern.p0.i32.i64(ptr align 16 %p, i32 258, i64 %count, i1 false)
  ret void
}
; EXPECT store i32 258, ptr
; EXPECT , align 4
; EXPECT getelementptr i32, ptr
; ABSENT @llvm.

; CASE constrained-math-calls-the-library: 22 to 16
define double @f(double %x, i32 %n) strictfp {
  %tangent = call double @llvm.experimental.constrained.tan.f64(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %scaled = call double @llvm.experimental.constrained.ldexp.f64.i32(double %tangent, i32 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %scaled
}
; EXPECT %tangent = call double @tan(double %x)
; EXPECT %scaled = call double @ldexp(double %tangent, i32 signext %n)
; EXPECT { nounwind strictfp }

; CASE class-of-a-double-double: 22 to 14
define i1 @f(ppc_fp128 %x) {
  %is_normal = call i1 @llvm.is.fpclass.ppcf128(ppc_fp128 %x, i32 264)
  ret i1 %is_normal
}
; EXPECT %1 = fptrunc ppc_fp128 %x to double %2 = bitcast double %1 to i64

; CASE minimum-without-a-lowering: 22 to 16
target triple = "powerpc64le-unknown-linux-gnu"
define double @f(double %x, double %y) {
  %least = call double @llvm.minimum.f64(double %x, double %y)
  ret double %least
}
; EXPECT fcmp olt double %x, %y
; ABSENT @llvm.

; CASE target-operands-are-repacked: 22 to 19
define <4 x i32> @f(<4 x i32> %sum, <16 x i8> %v) {
  %result = call <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32> %sum, <16 x i8> %v, <16 x i8> %v)
  ret <4 x i32> %result
}
; EXPECT @llvm.x86.avx512.vpdpbusd.128(<4 x i32> %sum, <4 x i32> %1, <4 x i32> %2)

; CASE target-intrinsics-are-renamed: 16 to 23
define void @f(i64 %x, <4 x float> %v) {
  %deposited = call i64 @llvm.x86.bmi.pdep.64(i64 %x, i64 %x)
  %rounded = call <4 x float> @llvm.arm.neon.vrintm.v4f32(<4 x float> %v)
  call void @llvm.nvvm.barrier0()
  ret void
}
; EXPECT @llvm.pdep.i64(i64 %x, i64 %x)
; EXPECT @llvm.floor.v4f32(<4 x float> %v)
; EXPECT @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)

; CASE last-active-of-a-scalable-vector: 22 to 19
define i32 @f(<vscale x 4 x i32> %v, <vscale x 4 x i1> %mask) {
  %last = call i32 @llvm.experimental.vector.extract.last.active.nxv4i32(<vscale x 4 x i32> %v, <vscale x 4 x i1> %mask, i32 -1)
  ret i32 %last
}
; EXPECT @llvm.experimental.stepvector.nxv4i32()
; EXPECT %last = select i1 %5, i32 %4, i32 -1

; CASE statepoint-with-struct-return: 22 to 14
declare void @callee(ptr sret(i64))
define void @f(ptr %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr)) @callee, i32 1, i32 0, ptr sret(i64) %p, i32 0, i32 0)
  ret void
}
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
; REJECT in `@f`: a statepoint with an `sret` argument needs LLVM 15 or later
