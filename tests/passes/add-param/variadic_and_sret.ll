; A variadic function takes the context `byval`, and `sret` keeps its index.
target triple = "x86_64-pc-linux-gnu"
define internal void @many(i32 %n, ...) memory(none) { ret void }
define internal void @method(ptr %this, ptr sret(i64) %out) {
  tail call void (i32, ...) @many(i32 1, i64 noundef 2)
  ret void
}

; $ irgraft rewrite - -p 'add-param' | show many.ctx method.ctx
; > define internal void @many.ctx(ptr byval(ptr) align 8 %context, i32 %n, ...) #{ memory(read) } {
; >   ret void
; > }
; > define internal void @method.ctx(ptr %this, ptr sret(i64) %out, ptr %context) {
; >   %1 = alloca ptr, align 8
; >   store ptr %context, ptr %1, align 8
; >   call void (ptr, i32, ...) @many.ctx(ptr byval(ptr) align 8 %1, i32 1, i64 noundef 2)
; >   ret void
; > }
; ! add-param: added `context` to 2 functions and 1 call; 0 thunks, 0 signatures kept
