; A hook call in a funclet has a `funclet` bundle.
declare i32 @__CxxFrameHandler3(...)
declare void @may_throw()
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @may_throw() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
never:
  unreachable
}

; $ irgraft rewrite - -p 'inject<call=hook;at=block+exit;unguarded>' | show f
; > define void @f() personality ptr @__CxxFrameHandler3 {
; >   call void @hook()
; >   invoke void @may_throw()
; >           to label %done unwind label %cleanup
; >
; > cleanup:                                          ; preds = %0
; >   %pad = cleanuppad within none []
; >   call void @hook() [ "funclet"(token %pad) ]
; >   cleanupret from %pad unwind label %1
; >
; > done:                                             ; preds = %0
; >   call void @hook()
; >   call void @hook()
; >   ret void
; >
; > never:                                            ; No predecessors!
; >   unreachable
; >
; > 1:                                                ; preds = %cleanup
; >   %2 = cleanuppad within none []
; >   call void @hook() [ "funclet"(token %2) ]
; >   cleanupret from %2 unwind to caller
; > }
; ! inject: instrumented 5 sites in 1 function
