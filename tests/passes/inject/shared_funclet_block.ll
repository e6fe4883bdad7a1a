; A block that several funclets share gets no hook.
declare i32 @__CxxFrameHandler3(...)
declare void @may_throw()
define void @f(i1 %failed) personality ptr @__CxxFrameHandler3 {
  invoke void @may_throw() to label %trap unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  br i1 %failed, label %trap, label %leave
leave:
  cleanupret from %pad unwind to caller
trap:
  call void @llvm.trap()
  unreachable
}

; $ irgraft rewrite - -p 'inject<call=hook;at=block;unguarded>' | show f
; > define void @f(i1 %failed) personality ptr @__CxxFrameHandler3 {
; >   call void @hook()
; >   invoke void @may_throw()
; >           to label %trap unwind label %cleanup
; >
; > cleanup:                                          ; preds = %0
; >   %pad = cleanuppad within none []
; >   call void @hook() [ "funclet"(token %pad) ]
; >   br i1 %failed, label %trap, label %leave
; >
; > leave:                                            ; preds = %cleanup
; >   call void @hook() [ "funclet"(token %pad) ]
; >   cleanupret from %pad unwind to caller
; >
; > trap:                                             ; preds = %cleanup, %0
; >   call void @llvm.trap()
; >   unreachable
; > }
; ! inject: instrumented 3 sites in 1 function
; ! inject: skipped 1 site of `@f`, in blocks that several funclets share
