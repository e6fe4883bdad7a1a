; A mutable global becomes a field of the instance, which the context parameter points to.
target triple = "x86_64-unknown-linux-gnu"

@count = internal global i32 0

define dso_local i32 @next() {
  %old = load i32, ptr @count
  %new = add i32 %old, 1
  store i32 %new, ptr @count
  ret i32 %new
}

; $ irgraft rewrite - -p privatize-globals | show next_r
; > define dso_local i32 @next_r(ptr %instance) #{ disable_sanitizer_instrumentation nosanitize_coverage uwtable } personality ptr @__gcc_personality_v0 {
; >   %1 = call ptr @irgraft.current()
; >   call void @irgraft.set(ptr %instance)
; >   %2 = invoke i32 @next.ctx(ptr %instance)
; >           to label %3 unwind label %4
; >
; > 3:                                                ; preds = %0
; >   call void @irgraft.set(ptr %1)
; >   ret i32 %2
; >
; > 4:                                                ; preds = %0
; >   %5 = landingpad { ptr, i32 }
; >           cleanup
; >   call void @irgraft.set(ptr %1)
; >   resume { ptr, i32 } %5
; > }
; ! privatize-globals: moved 1 variable into an instance of 20 bytes, 0 shared; added 1 `_r` function
