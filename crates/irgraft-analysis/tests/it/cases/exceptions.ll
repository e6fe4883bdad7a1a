declare void @g()
declare i32 @h()
declare i32 @personality(...)
;;; rejects: the `invoke` defines it only on its edge to `%join`
define i32 @f(i1 %c) personality ptr @personality {
  %v = invoke i32 @h() to label %join unwind label %pad
pad:
  %e = landingpad i32 cleanup
  br label %join
join:
  ret i32 %v
}
;;; accepts: the result of an invoke in a phi on its edge, and in a loop that the edge enters
define i32 @f(i1 %c) personality ptr @personality {
top:
  %v = invoke i32 @h() to label %loop unwind label %pad
loop:
  %p = phi i32 [%v, %top], [%w, %loop]
  %w = add i32 %v, %p
  br label %loop
pad:
  %e = landingpad i32 cleanup
  resume i32 %e
}
;;; rejects: `%v` is used before it is defined
define i32 @f() personality ptr @personality {
top:
  %v = invoke i32 @h() to label %out unwind label %pad
pad:
  %p = phi i32 [%v, %top]
  %e = landingpad i32 cleanup
  unreachable
out:
  ret i32 0
}
;;; rejects: `landingpad` must come first in its block
define void @f() personality ptr @personality {
  ret void
pad:
  call void @g()
  %e = landingpad i32 cleanup
  ret void
}
;;; rejects: `%pad` starts with `landingpad`, so this `br`
define void @f() personality ptr @personality {
  br label %pad
pad:
  %e = landingpad i32 cleanup
  ret void
}
;;; rejects: `%out` is unwound to, but does not start with an exception pad
define void @f() personality ptr @personality {
  invoke void @g() to label %out unwind label %out
out:
  ret void
}
;;; rejects: `resume` needs a function with a personality
define void @f() {
  resume i32 0
}
;;; accepts: a cleanup nested in a handler
define void @f() personality ptr @personality {
  invoke void @g() to label %out unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %last
handler:
  %catch = catchpad within %switch []
  invoke void @g() ["funclet"(token %catch)] to label %done unwind label %inner
done:
  catchret from %catch to label %out
inner:
  %clean = cleanuppad within %catch []
  cleanupret from %clean unwind label %last
last:
  %final = cleanuppad within none []
  cleanupret from %final unwind to caller
out:
  ret void
}
;;; rejects: exceptions leave `%switch` for different destinations
define void @f() personality ptr @personality {
  invoke void @g() to label %out unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch []
  invoke void @g() ["funclet"(token %catch)] to label %out unwind label %last
last:
  %final = cleanuppad within none []
  unreachable
out:
  unreachable
}
;;; rejects: an unwind edge cannot enter two pads at once
define void @f() personality ptr @personality {
  invoke void @g() to label %out unwind label %outer
outer:
  %a = cleanuppad within none []
  invoke void @g() to label %out unwind label %inner
inner:
  %b = cleanuppad within %a []
  unreachable
out:
  unreachable
}
;;; rejects: unwind to it again
define void @f() personality ptr @personality {
  invoke void @g() to label %out unwind label %one
one:
  %a = cleanuppad within none []
  cleanupret from %a unwind label %two
two:
  %b = cleanuppad within none []
  cleanupret from %b unwind label %one
out:
  ret void
}
