; A stack slot that only carried padding is erased with its accesses.
@source = internal global { i8, i32 } zeroinitializer
@target = internal global { i8, i32 } zeroinitializer
define void @copy() {
  %slot = alloca i16
  %padding = load i16, ptr getelementptr (i8, ptr @source, i64 2)
  store i16 %padding, ptr %slot
  %reloaded = load i16, ptr %slot
  store i16 %reloaded, ptr getelementptr (i8, ptr @target, i64 2)
  %tag = load i8, ptr @source
  store i8 %tag, ptr @target
  ret void
}

; $ irgraft rewrite - -p 'strip-padding' | show copy
; > define void @copy() {
; >   %tag = load i8, ptr @source
; >   store i8 %tag, ptr @target
; >   ret void
; > }
; ! strip-padding: removed 2 loads and 2 stores of padding, and 1 stack slot
