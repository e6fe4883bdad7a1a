; CASE offsets-survive-a-smaller-alignment: 22 to 17
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
%record = type { i8, i128, i8 }
@g = global [1 x %record] [%record { i8 1, i128 2, i8 3 }]
@last = global ptr getelementptr ([1 x %record], ptr @g, i64 0, i64 0, i32 2)
define { i8, i128 } @f(ptr byval(%record) %p) {
  %local = alloca %record
  %wide = getelementptr %record, ptr %p, i64 0, i32 1
  %pair = load { i8, i128 }, ptr %p
  ret { i8, i128 } %pair
}
; EXPECT "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
; EXPECT %record = type <{ i8, [15 x i8], i128, i8, [15 x i8] }>
; EXPECT <{ i8 1, [15 x i8] zeroinitializer, i128 2, i8 3, [15 x i8] zeroinitializer }>], align 16
; EXPECT ptr @g, i64 0, i64 0, i32 3)
; EXPECT (ptr byval(%record) align 16 %p) { %local = alloca %record, align 16
; EXPECT %wide = getelementptr %record, ptr %p, i64 0, i32 2
; EXPECT getelementptr i8, ptr %p, i64 16

; CASE offsets-survive-a-larger-alignment: 14 to 22
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@pair = external global { i64, i128 }
@odd = global [1 x i192] [i192 258]
; EXPECT -i64:64-i128:128-f80:128-
; EXPECT @pair = external global <{ i64, i128 }>, align 8
; EXPECT @odd = global [1 x [24 x i8]] [[24 x i8] c"\02\01\00

; CASE aarch64-layout-down: 22 to 18
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"
; EXPECT "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"

; CASE wasm-layout-up: 14 to 22
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-unknown"
; EXPECT -i64:64-i128:128-n32:64-

; CASE wide-argument-stays-on-the-stack: 22 to 17
target triple = "x86_64-unknown-linux-gnu"
declare void @fits(i64, i64, i64, i64, i128)
declare void @spills(i64, i64, i64, i64, i64, i128, i64) memory(none)
; EXPECT @fits(i64, i64, i64, i64, i128)
; EXPECT @spills(i64, i64, i64, i64, i64, ptr byval(i128) align 16, i64)
; ABSENT memory

; CASE wide-argument-skips-a-register: 18 to 22
target triple = "x86_64-unknown-linux-gnu"
declare void @f(i64, i64, i64, i64, i64, i128, i64)
; EXPECT @f(i64, i64, i64, i64, i64, i64, ptr byval(i128) align 16, i64)

; CASE wide-argument-stays-split: 17 to 22
target triple = "x86_64-unknown-linux-gnu"
declare void @f(i64, i64, i64, i64, i64, i128)
; EXPECT @f(i64, i64, i64, i64, i64, { i64, i64 })

; CASE half-stays-in-sse-registers: 22 to 14
target triple = "x86_64-unknown-linux-gnu"
define half @f(<2 x half> %pair, double %x) {
  %narrow = fptrunc double %x to half
  ret half %narrow
}
; EXPECT define float @f(<2 x i16> %pair, double %x)
; EXPECT call float @__truncdfhf2(double %x)
; EXPECT define internal float @__gnu_h2f_ieee(i16 %0)
