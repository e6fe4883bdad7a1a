; An exit hook precedes a `musttail` call, and runs during unwinding.
target triple = "x86_64-pc-linux-gnu"
declare void @may_throw()
define void @tail() { musttail call void @may_throw()  ret void }
define void @plain() { call void @may_throw()  ret void }

; $ irgraft rewrite - -p 'inject<call=hook;at=exit;unguarded>' | show tail plain
; > define void @tail() {
; >   call void @hook()
; >   musttail call void @may_throw()
; >   ret void
; > }
; > define void @plain() personality i32 (...)* @__gcc_personality_v0 {
; >   invoke void @may_throw()
; >           to label %1 unwind label %2
; >
; > 1:                                                ; preds = %0
; >   call void @hook()
; >   ret void
; >
; > 2:                                                ; preds = %0
; >   %3 = landingpad { i8*, i32 }
; >           cleanup
; >   call void @hook()
; >   resume { i8*, i32 } %3
; > }
; ! inject: instrumented 3 sites in 2 functions
