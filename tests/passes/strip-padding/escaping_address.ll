; A store is kept when the address of its object escapes.
declare void @observe(ptr)
define void @f() {
  %item = alloca { i8, i32 }
  %padding = getelementptr i8, ptr %item, i64 1
  store i8 1, ptr %padding
  call void @observe(ptr %item)
  ret void
}

; $ irgraft rewrite - -p 'strip-padding' --explain | show f
; > define void @f() {
; >   %item = alloca { i8, i32 }
; >   %padding = getelementptr i8, ptr %item, i64 1
; >   store i8 1, ptr %padding
; >   call void @observe(ptr %item)
; >   ret void
; > }
; ! strip-padding: removed nothing; kept 1 access to padding (`assume-unobserved` would remove 1)
; ! strip-padding: @f: kept a store of %item byte 1: the address escapes through a call of @observe in @f
