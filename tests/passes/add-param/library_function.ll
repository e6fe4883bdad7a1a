; `sqrtf` gets `no-builtins`, so that the optimizer cannot narrow a call of `sqrt` into a call of itself.
target triple = "x86_64-pc-linux-gnu"
declare double @sqrt(double)
define float @sqrtf(float %x) { ret float %x }
define float @half(float %x) { ret float %x }

; $ irgraft rewrite - -p 'add-param' | show sqrtf.ctx half.ctx
; > define internal float @sqrtf.ctx(i8* %context, float %x) #{ "no-builtins" } {
; >   ret float %x
; > }
; > define internal float @half.ctx(i8* %context, float %x) {
; >   ret float %x
; > }
; ! add-param: added `context` to 2 functions and 0 calls; 2 thunks, 0 signatures kept
