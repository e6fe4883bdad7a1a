; Both functions overflow the stack unless their calls stay jumps. The second has the shared return that the optimizer leaves.
define tailcc i32 @count_down(i32 %remaining) {
  %is_done = icmp eq i32 %remaining, 0
  br i1 %is_done, label %done, label %continue
continue:
  %next = sub i32 %remaining, 1
  %result = tail call tailcc i32 @forward(i32 %next)
  ret i32 %result
done:
  ret i32 0
}

define tailcc i32 @forward(i32 %remaining) {
entry:
  %is_done = icmp eq i32 %remaining, 0
  br i1 %is_done, label %done, label %continue
continue:
  %result = tail call tailcc i32 @count_down(i32 %remaining)
  br label %done
done:
  %merged = phi i32 [ 0, %entry ], [ %result, %continue ]
  ret i32 %merged
}

define i32 @main() {
  %result = call tailcc i32 @count_down(i32 1000000)
  ret i32 %result
}
