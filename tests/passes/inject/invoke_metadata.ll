; A call that becomes an invoke loses the metadata that only calls may have.
target triple = "x86_64-pc-linux-gnu"
declare void @may_throw()
define void @f() { call void @may_throw(), !tbaa !{!0, !0, i64 0}, !kept !0  ret void }
!0 = !{!"int", !{!"root"}}

; $ irgraft rewrite - -p 'inject<call=hook;at=exit;unguarded>' | show f
; > define void @f() personality i32 (...)* @__gcc_personality_v0 {
; >   invoke void @may_throw()
; >           to label %1 unwind label %2, !kept !0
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
; ! inject: instrumented 2 sites in 1 function
