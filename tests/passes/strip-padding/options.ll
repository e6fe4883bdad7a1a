; Each option removes more, and the summary names the options that would.
@own = internal global { i8, i32 } zeroinitializer
@shared = global { i8, i32 } zeroinitializer
define i8 @f() {
  store i8 1, ptr getelementptr (i8, ptr @own, i64 1)
  store i8 1, ptr getelementptr (i8, ptr @shared, i64 1)
  store volatile i8 1, ptr getelementptr (i8, ptr @shared, i64 2)
  store atomic i8 1, ptr getelementptr (i8, ptr @own, i64 2) seq_cst, align 1
  %observed = load i8, ptr getelementptr (i8, ptr @own, i64 3)
  ret i8 %observed
}

; $ irgraft rewrite - -p 'strip-padding' --explain | show f
; > define i8 @f() {
; >   store i8 1, ptr getelementptr (i8, ptr @shared, i64 1)
; >   store volatile i8 1, ptr getelementptr (i8, ptr @shared, i64 2)
; >   store atomic i8 1, ptr getelementptr (i8, ptr @own, i64 2) seq_cst, align 1
; >   %observed = load i8, ptr getelementptr (i8, ptr @own, i64 3)
; >   ret i8 %observed
; > }
; ! strip-padding: removed 1 store of padding; kept 4 accesses to padding (`whole-program` would remove 1, `whole-program;volatile` would remove 1, `assume-unobserved` would remove 1, 1 atomic)
; ! strip-padding: @f: kept a store of @shared byte 1: another file may read the object
; ! strip-padding: @f: kept a store of @shared byte 2: it is volatile
; ! strip-padding: @f: kept a store of @own byte 2: it is atomic
; ! strip-padding: @f: kept a load of @own byte 3: the value goes to `ret` in @f

; $ irgraft rewrite - -p 'strip-padding<whole-program>' | show f
; > define i8 @f() {
; >   store volatile i8 1, ptr getelementptr (i8, ptr @shared, i64 2)
; >   store atomic i8 1, ptr getelementptr (i8, ptr @own, i64 2) seq_cst, align 1
; >   %observed = load i8, ptr getelementptr (i8, ptr @own, i64 3)
; >   ret i8 %observed
; > }
; ! strip-padding: removed 2 stores of padding; kept 3 accesses to padding (`volatile` would remove 1, `assume-unobserved` would remove 1, 1 atomic)

; $ irgraft rewrite - -p 'strip-padding<assume-unobserved>' | show f
; > define i8 @f() {
; >   store atomic i8 1, ptr getelementptr (i8, ptr @own, i64 2) seq_cst, align 1
; >   ret i8 0
; > }
; ! strip-padding: removed 1 load and 3 stores of padding; kept 1 access to padding (1 atomic)
