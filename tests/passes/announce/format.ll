; Every placeholder and escape of `format`.
source_filename = "a.cc"
define void @_ZN2ns3addEii(i32, i32) { ret void }
define void @0() { ret void }

; $ irgraft rewrite - -p 'announce<format={{{name}}}\t{demangled} {argc} {file}:{line} %s>' | show irgraft.messages
; > @irgraft.messages = private unnamed_addr constant [66 x i8] c"{_ZN2ns3addEii}\09ns::add(int, int) 2 a.cc:0 %s\0A{@0}\09@0 0 a.cc:0 %s\0A", align 1
; ! announce: instrumented 2 functions

; $ irgraft rewrite - -p 'announce<format={nmae}>'
; ! error: announce: `a field of format` cannot be `{nmae}`; did you mean `{name}`?
; ? 2
