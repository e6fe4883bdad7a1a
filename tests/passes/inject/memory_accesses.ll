; The hook receives the address and size of each access.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define void @f(ptr %p, ptr %q, i64 %n) {
  %v = load i16, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 %n, i1 false)
  ret void
}

; $ irgraft rewrite - -p 'inject<call=hook;at=load+store;args=address+size+argc+-2;unguarded>' | show f
; > define void @f(ptr %p, ptr %q, i64 %n) {
; >   call void @hook(ptr %p, i64 2, i32 3, i32 -2)
; >   %v = load i16, ptr %p
; >   call void @hook(ptr %p, i64 %n, i32 3, i32 -2)
; >   call void @hook(ptr %q, i64 %n, i32 3, i32 -2)
; >   call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 %n, i1 false)
; >   ret void
; > }
; ! inject: instrumented 3 sites in 1 function
