; The ways in which code that is not followed can reach an object.
target datalayout = "e-i64:64"
%item = type { i8, i32 }

module asm ".quad in_module_assembly"
declare void @unknown(...)
declare ptr @llvm.threadlocal.address.p0(ptr)

@shared = global %item zeroinitializer
@weak = weak global %item zeroinitializer
@elsewhere = external global %item
@in_section = internal global %item zeroinitializer, section "table"
@in_module_assembly = internal global %item zeroinitializer
@in_inline_assembly = internal global %item zeroinitializer
@aliased = internal global %item zeroinitializer
@alias = internal alias i8, ptr @aliased
@held = internal global %item zeroinitializer
@holder = internal global { ptr } { ptr getelementptr (i8, ptr @held, i64 4) }
@kept = internal global %item zeroinitializer
@llvm.used = appending global [1 x ptr] [ptr @kept], section "llvm.metadata"
@as_number = internal global %item zeroinitializer
@per_thread = internal thread_local global %item zeroinitializer

define i64 @globals() {
  store i8 1, ptr getelementptr (i8, ptr @shared, i64 1) ; removed with whole-program
  store i8 1, ptr getelementptr (i8, ptr @weak, i64 1) ; removed with whole-program
  store i8 1, ptr getelementptr (i8, ptr @elsewhere, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @in_section, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @in_module_assembly, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @in_inline_assembly, i64 1) ; removed with assume-unobserved
  call void asm sideeffect "movb in_inline_assembly+1(%rip), %al", ""()
  store i8 1, ptr getelementptr (i8, ptr @aliased, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @held, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @kept, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @as_number, i64 1) ; removed with assume-unobserved
  %own = call ptr @llvm.threadlocal.address.p0(ptr @per_thread) ; removed
  %padding = getelementptr i8, ptr %own, i64 1 ; removed
  store i8 1, ptr %padding ; removed
  ret i64 ptrtoint (ptr @as_number to i64)
}

@stored = internal global %item zeroinitializer
@swapped_in = internal global %item zeroinitializer
@argument = internal global %item zeroinitializer
@bundled = internal global %item zeroinitializer
@gathered = internal global %item zeroinitializer
@compared = internal global %item zeroinitializer
@returned = internal global %item zeroinitializer

define ptr @operands(ptr %out) {
  store i8 1, ptr getelementptr (i8, ptr @stored, i64 1) ; removed with assume-unobserved
  store ptr @stored, ptr %out
  store i8 1, ptr getelementptr (i8, ptr @swapped_in, i64 1) ; removed with assume-unobserved
  %old = cmpxchg ptr %out, ptr null, ptr @swapped_in seq_cst seq_cst
  store i8 1, ptr getelementptr (i8, ptr @argument, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @bundled, i64 1) ; removed with assume-unobserved
  call void (...) @unknown(ptr readonly captures(none) @argument) [ "deopt"(ptr @bundled) ]
  store i8 1, ptr getelementptr (i8, ptr @gathered, i64 1) ; removed with assume-unobserved
  %lanes = getelementptr i8, ptr @gathered, <2 x i64> <i64 0, i64 1>
  store i8 1, ptr getelementptr (i8, ptr @compared, i64 1) ; removed
  %same = icmp eq ptr %out, @compared
  store i8 1, ptr getelementptr (i8, ptr @returned, i64 1) ; removed with assume-unobserved
  ret ptr @returned
}

define void @parameters(ptr sret(%item) %result, ptr byval(%item) %copy, ptr %unknown) {
  %in_result = getelementptr i8, ptr %result, i64 1 ; removed with assume-unobserved
  store i8 1, ptr %in_result ; removed with assume-unobserved
  %in_copy = getelementptr i8, ptr %copy, i64 1 ; removed
  store i8 1, ptr %in_copy ; removed
  %typed = getelementptr %item, ptr %unknown, i64 1
  %anywhere = getelementptr i8, ptr %typed, i64 1
  store i8 1, ptr %anywhere
  ret void
}

@first = internal global %item zeroinitializer
@second = internal global %item zeroinitializer
@numbers = internal global [2 x i32] zeroinitializer

define void @merges(i1 %which, ptr %unknown) {
  %either = select i1 %which, ptr @first, ptr @second ; removed
  %in_either = getelementptr i8, ptr %either, i64 1 ; removed
  store i8 1, ptr %in_either ; removed
  %or_numbers = select i1 %which, ptr @first, ptr @numbers
  %in_numbers = getelementptr i8, ptr %or_numbers, i64 1
  store i8 1, ptr %in_numbers
  %or_unknown = select i1 %which, ptr @first, ptr %unknown
  %and_second = select i1 %which, ptr @second, ptr %or_unknown
  %in_unknown = getelementptr i8, ptr %and_second, i64 2
  store i8 1, ptr %in_unknown
  store i8 1, ptr getelementptr (i8, ptr @first, i64 2) ; removed with assume-unobserved
  %seen = load volatile i8, ptr %in_unknown
  ret void
}

define internal void @only_called_here(ptr %item) {
  %padding = getelementptr i8, ptr %item, i64 1 ; removed
  store i8 1, ptr %padding ; removed
  ret void
}

define internal void @also_called_indirectly(ptr %item) {
  %padding = getelementptr i8, ptr %item, i64 1
  store i8 1, ptr %padding
  ret void
}

define internal void @also_given_numbers(ptr %item) {
  %padding = getelementptr i8, ptr %item, i64 1
  store i8 1, ptr %padding
  ret void
}

define dso_local i8 @also_called_elsewhere(ptr %item) {
  %padding = getelementptr i8, ptr %item, i64 3
  store i8 1, ptr %padding
  %byte = load i8, ptr %padding
  ret i8 %byte
}

define weak void @replaceable(ptr %item) {
  ret void
}

define internal void @variadic(...) {
  ret void
}

@to_replaceable = internal global %item zeroinitializer
@to_variadic = internal global %item zeroinitializer

define void @calls() {
  call void @only_called_here(ptr @first)
  call void @only_called_here(ptr @second)
  call void @also_called_indirectly(ptr @first)
  call void (...) @unknown(ptr @also_called_indirectly)
  call void @also_given_numbers(ptr @first)
  call void @also_given_numbers(ptr @numbers)
  store i8 1, ptr getelementptr (i8, ptr @second, i64 3) ; removed with assume-unobserved
  %byte = call i8 @also_called_elsewhere(ptr @second)
  store i8 1, ptr getelementptr (i8, ptr @to_replaceable, i64 1) ; removed with assume-unobserved
  call void @replaceable(ptr @to_replaceable)
  store i8 1, ptr getelementptr (i8, ptr @to_variadic, i64 1) ; removed with assume-unobserved
  call void (...) @variadic(ptr @to_variadic)
  ret void
}

@to_assembly = internal global %item zeroinitializer

define internal void @reads_its_register(ptr %item) {
  call void asm sideeffect "movzbl 1(%rdi), %eax", ""()
  ret void
}

define void @calls_assembly() {
  store i8 1, ptr getelementptr (i8, ptr @to_assembly, i64 1) ; removed with assume-unobserved
  call void @reads_its_register(ptr @to_assembly)
  ret void
}
