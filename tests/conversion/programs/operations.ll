; Operations that older versions lack or pass differently. `operations.c` calls them, and is never converted.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%record = type { i8, i128, i8 }
@records = global [2 x %record] [%record { i8 1, i128 2, i8 3 }, %record { i8 4, i128 5, i8 6 }]

declare void @show_integer(i64)
declare void @show_real(double)

define void @test_integers(i32 %a, i32 %b) {
  %cell = alloca i32
  %elements = alloca i64
  %signed = call i64 @llvm.scmp.i64.i32(i32 %a, i32 %b)
  call void @show_integer(i64 %signed)
  %unsigned = call i64 @llvm.ucmp.i64.i32(i32 %a, i32 %b)
  call void @show_integer(i64 %unsigned)
  %product = call i32 @llvm.clmul.i32(i32 %a, i32 %b)
  call void @show_word(i32 %product)
  store i32 %a, ptr %cell
  %1 = atomicrmw uinc_wrap ptr %cell, i32 %b seq_cst
  %2 = atomicrmw xchg ptr %cell, i32 %a seq_cst
  call void @show_word(i32 %2)
  %3 = atomicrmw udec_wrap ptr %cell, i32 %b seq_cst
  %4 = atomicrmw xchg ptr %cell, i32 %a seq_cst
  call void @show_word(i32 %4)
  %5 = atomicrmw usub_cond ptr %cell, i32 %b seq_cst
  %6 = atomicrmw usub_sat ptr %cell, i32 %b seq_cst
  call void @show_word(i32 %6)
  %7 = load i32, ptr %cell
  call void @show_word(i32 %7)
  store [4 x i16] zeroinitializer, ptr %elements
  %count = and i32 %b, 3
  %pattern = trunc i32 %a to i16
  call void @llvm.experimental.memset.pattern.p0.i16.i32(ptr %elements, i16 %pattern, i32 %count, i1 false)
  %filled = load i64, ptr %elements
  call void @show_integer(i64 %filled)
  ret void
}

define void @test_wide_integers(i32 %a, i32 %b) {
  %high = sext i32 %a to i200
  %shifted = shl i200 %high, 150
  %dividend = add i200 %shifted, 123456789012345678901234567
  %low = sext i32 %b to i200
  %divisor = or i200 %low, 1
  %quotient = sdiv i200 %dividend, %divisor
  call void @show_wide(i200 %quotient)
  %remainder = srem i200 %dividend, %divisor
  call void @show_wide(i200 %remainder)
  %unsigned_quotient = udiv i200 %dividend, %divisor
  call void @show_wide(i200 %unsigned_quotient)
  %unsigned_remainder = urem i200 %dividend, %divisor
  call void @show_wide(i200 %unsigned_remainder)
  %real = sitofp i200 %quotient to double
  call void @show_real(double %real)
  %integer = fptosi double %real to i200
  call void @show_wide(i200 %integer)
  ret void
}

define internal void @show_wide(i200 %wide) {
  %middle = lshr i200 %wide, 72
  %high = lshr i200 %wide, 136
  %1 = trunc i200 %wide to i64
  call void @show_integer(i64 %1)
  %2 = trunc i200 %middle to i64
  call void @show_integer(i64 %2)
  %3 = trunc i200 %high to i64
  call void @show_integer(i64 %3)
  ret void
}

define internal void @show_word(i32 %word) {
  %wide = zext i32 %word to i64
  call void @show_integer(i64 %wide)
  ret void
}

define internal void @show_flag(i1 %flag) {
  %wide = zext i1 %flag to i64
  call void @show_integer(i64 %wide)
  ret void
}

define void @test_reals(double %a, double %b) {
  %cell = alloca double
  %1 = call double @llvm.minimum.f64(double %a, double %b)
  call void @show_real(double %1)
  %2 = call double @llvm.maximumnum.f64(double %a, double %b)
  call void @show_real(double %2)
  store double %a, ptr %cell
  %3 = atomicrmw fmaximum ptr %cell, double %b seq_cst
  %4 = load double, ptr %cell
  call void @show_real(double %4)
  %5 = call double @llvm.atan2.f64(double %a, double %b)
  call void @show_real(double %5)
  ret void
}

define void @test_real(double %x, x86_fp80 %long) {
  %1 = call i1 @llvm.is.fpclass.f64(double %x, i32 3)
  call void @show_flag(i1 %1)
  %2 = call i1 @llvm.is.fpclass.f64(double %x, i32 341)
  call void @show_flag(i1 %2)
  %3 = call i1 @llvm.is.fpclass.f64(double %x, i32 682)
  call void @show_flag(i1 %3)
  %4 = call i1 @llvm.is.fpclass.f80(x86_fp80 %long, i32 614)
  call void @show_flag(i1 %4)
  %5 = call double @llvm.ldexp.f64.i32(double %x, i32 -3)
  call void @show_real(double %5)
  %parts = call { double, double } @llvm.modf.f64(double %x)
  %6 = extractvalue { double, double } %parts, 0
  call void @show_real(double %6)
  %split = call { double, i32 } @llvm.frexp.f64.i32(double %x)
  %7 = extractvalue { double, i32 } %split, 1
  call void @show_word(i32 %7)
  ret void
}

define half @scale_half(half %x, double %factor) {
  %narrow = fptrunc double %factor to half
  %product = fmul half %x, %narrow
  ret half %product
}

declare i128 @subtract_wide(i64, i64, i64, i64, i64, i128, i64, i64, i128)

define i128 @forward_wide(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i128 %x, i64 %f, i64 %g, i128 %y) {
  %result = call i128 @subtract_wide(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i128 %y, i64 %g, i64 %f, i128 %x)
  ret i128 %result
}

define void @copy_record(ptr %destination, i64 %index) {
  %source = getelementptr [2 x %record], ptr @records, i64 0, i64 %index
  %value = load %record, ptr %source
  store %record %value, ptr %destination
  %last = getelementptr %record, ptr %destination, i64 0, i32 2
  store i8 9, ptr %last
  ret void
}
