; Attributes that instrumentation invalidates are dropped from the function, its callers and their calls.
declare i32 @elsewhere() memory(none)
declare i64 @strlen(ptr) memory(argmem: read)
define i32 @leaf() nosync speculatable nounwind memory(none) { ret i32 1 }
define i32 @middle() memory(none) { %a = call i32 @leaf() memory(none)  ret i32 %a }
define i32 @top() memory(none) { %b = call i32 @middle() memory(none)  ret i32 %b }
define i32 @unrelated() memory(none) { ret i32 2 }

; $ irgraft rewrite - -p 'announce<only=leaf>' | show elsewhere strlen leaf middle top unrelated
; > declare i32 @elsewhere()
; > declare i64 @strlen(ptr) #{ memory(argmem: read) }
; > define i32 @leaf() #{ nounwind } {
; >   call void @irgraft.guarded(i32 0, i32 60)
; >   ret i32 1
; > }
; > define i32 @middle() {
; >   %a = call i32 @leaf()
; >   ret i32 %a
; > }
; > define i32 @top() {
; >   %b = call i32 @middle()
; >   ret i32 %b
; > }
; > define i32 @unrelated() #{ memory(none) } {
; >   ret i32 2
; > }
; ! announce: instrumented 1 function

; $ irgraft rewrite - -p 'count-calls<only=leaf>' | show elsewhere strlen leaf middle top unrelated
; > declare i32 @elsewhere()
; > declare i64 @strlen(ptr) #{ memory(argmem: read) }
; > define i32 @leaf() #{ nounwind } {
; >   call void @irgraft.count.increment(ptr @irgraft.counters, i64 0)
; >   ret i32 1
; > }
; > define i32 @middle() {
; >   %a = call i32 @leaf()
; >   ret i32 %a
; > }
; > define i32 @top() {
; >   %b = call i32 @middle()
; >   ret i32 %b
; > }
; > define i32 @unrelated() #{ memory(none) } {
; >   ret i32 2
; > }
; ! count-calls: instrumented 1 function

; $ irgraft rewrite - -p 'inject<call=hook;only=leaf>' | show elsewhere strlen leaf middle top unrelated
; > declare i32 @elsewhere()
; > declare i64 @strlen(ptr) #{ memory(argmem: read) }
; > define i32 @leaf() #{ nounwind } {
; >   call void @irgraft.guarded()
; >   ret i32 1
; > }
; > define i32 @middle() {
; >   %a = call i32 @leaf()
; >   ret i32 %a
; > }
; > define i32 @top() {
; >   %b = call i32 @middle()
; >   ret i32 %b
; > }
; > define i32 @unrelated() #{ memory(none) } {
; >   ret i32 2
; > }
; ! inject: instrumented 1 site in 1 function
