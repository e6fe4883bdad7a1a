; Calls to interposable functions use the public symbol.
target triple = "x86_64-pc-linux-gnu"
$inline = comdat any
@counter = private global i32 0, comdat($inline)
@alias = dso_local alias void (), ptr @user
define weak dso_local void @weak() { ret void }
define void @exported() { ret void }
define linkonce_odr void @inline() comdat { store i32 1, ptr @counter  ret void }
define dso_local void @user() {
  call void @weak()
  call void @exported()
  call void @inline()
  call void @alias()
  ret void
}

; $ irgraft rewrite - -p 'add-param' | show user.ctx inline.ctx counter
; > define internal void @user.ctx(ptr %context) {
; >   call void @weak()
; >   call void @exported()
; >   call void @inline.ctx(ptr %context)
; >   call void @user.ctx(ptr %context)
; >   ret void
; > }
; > define linkonce_odr hidden void @inline.ctx(ptr %context) comdat {
; >   store i32 1, ptr @counter
; >   ret void
; > }
; > @counter = private global i32 0
; ! add-param: added `context` to 4 functions and 2 calls; 4 thunks, 0 signatures kept
