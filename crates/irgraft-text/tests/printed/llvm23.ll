
module asm(target_cpu: "x86-64")
    ".globl first"
    ".globl second"
module asm
    "nop"

@byte = global b8 3
@floats = global [6 x float] [float 1.000000e-01, float f0x3EAAAAAB, float -inf, float +qnan, float +snan(0x200000), float -0.000000e+00]
@others = global { half, x86_fp80, double } { half 3.332520e-01, x86_fp80 f0x3FFD8000000000000123, double 1.000000e+300 }

; Function Attrs: noipa denormal_fpenv(preservesign|ieee, float: dynamic) memory(read, target_mem: none)
declare void @f(ptr dead_on_return(4)) #0 align 4 prefalign(16)

attributes #0 = { noipa denormal_fpenv(preservesign|ieee, float: dynamic) memory(read, target_mem: none) }
