; CASE memory-to-flags: 22 to 15
declare void @none() memory(none)
declare void @args(ptr) memory(argmem: read)
declare void @both(ptr) memory(argmem: write, inaccessiblemem: write)
declare void @mixed(ptr) memory(read, argmem: readwrite)
; EXPECT #0 = { readnone }
; EXPECT #1 = { argmemonly readonly }
; EXPECT #2 = { inaccessiblemem_or_argmemonly writeonly }
; LOSS 2 × attribute `memory`

; CASE newer-memory-locations-merge: 22 to 20
declare void @errno() memory(errnomem: write)
declare void @state() memory(target_mem0: read)
; EXPECT { memory(write, argmem: none, inaccessiblemem: none) }
; EXPECT { memory(inaccessiblemem: read) }
; LOSS 2 × attribute `memory`

; CASE flags-to-memory: 14 to 22
declare void @f(i8* nocapture readonly) argmemonly readonly
; EXPECT @f(ptr readonly captures(none))
; EXPECT { memory(argmem: read) }

; CASE hints-are-weakened: 22 to 16
declare range(i32 0, 2) i32 @f(ptr captures(none), ptr captures(address) initializes((0, 4)), float nofpclass(nan))
; EXPECT declare i32 @f(ptr nocapture, ptr, float)
; LOSS 1 × attribute `captures`
; LOSS 1 × attribute `initializes`
; LOSS 1 × attribute `nofpclass`
; LOSS 1 × attribute `range`

; CASE flags-to-strings: 23 to 14
declare void @f() nooutline presplitcoroutine uwtable(sync) denormal_fpenv(positivezero, float: preservesign|ieee)
; EXPECT uwtable "coroutine.presplit"="0" "denormal-fp-math"="positive-zero,positive-zero"
; EXPECT "denormal-fp-math-f32"="preserve-sign,ieee" "nooutline"

; CASE strings-to-flags: 14 to 23
declare void @f() "nooutline" "coroutine.presplit"="0" "denormal-fp-math-f32"="preserve-sign,ieee"
; EXPECT { nooutline presplitcoroutine denormal_fpenv(float: preservesign|ieee) }

; CASE string-values: 22 to 18
declare void @f() "branch-target-enforcement" "frame-pointer"="non-leaf-no-reserve"
; EXPECT "branch-target-enforcement"="true" "frame-pointer"="non-leaf"

; CASE every-obstacle-is-listed: 22 to 14
@tagged = global i8 0, sanitize_memtag
declare void @thunk() fn_ret_thunk_extern
define preserve_nonecc void @f(ptr %p, target("spirv.Event") %event) {
  call void %p() [ "kcfi"(i32 1) ]
  %environment = call i256 @llvm.get.fpenv.i256()
  call void @llvm.no.such.thing()
  ret void
}
declare void @llvm.no.such.thing()
; REJECT in `@f`: the operand bundle `kcfi` needs LLVM 16 or later
; REJECT in `@f`: the intrinsic `llvm.get.fpenv.i256` needs LLVM 17 or later
; REJECT in `@f`: the intrinsic `llvm.no.such.thing` is unknown, or has an unknown signature
; REJECT in `@tagged`: `sanitize_memtag` on a variable needs LLVM 15 or later
; REJECT in `@thunk`: the attribute `fn_ret_thunk_extern` needs LLVM 15 or later
; REJECT in `@f`: the calling convention `preserve_nonecc` needs LLVM 19 or later
; REJECT in `@f`: the type `target("spirv.Event")` needs LLVM 16 or later

; CASE module-flags: 22 to 14
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 8, !"branch-target-enforcement", i32 1}
!2 = !{i32 7, !"uwtable", i32 2}
; EXPECT !{i32 7, !"PIC Level", i32 2}
; EXPECT !{i32 1, !"branch-target-enforcement", i32 1}
; EXPECT !{i32 7, !"uwtable", i32 1}

; CASE module-assembly: 23 to 22
module asm(target_cpu: "x86-64")
    "nop"
; EXPECT module asm "nop"
; LOSS 1 × target properties of `module asm`
