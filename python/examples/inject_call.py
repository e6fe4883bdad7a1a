"""Makes each function print its name and parameter count: `python inject_call.py run -p inject-call app.c`"""

import irgraft


@irgraft.register_pass
def inject_call(module: irgraft.Module, prefix: str = "") -> str:
    """print the name and the parameter count of each function at its entry"""
    printf = module.declare("printf", "i32 (ptr, ...)")
    format_string = module.add_c_string("%s%s takes %d\n")
    # A naked function has no frame to make a call from.
    functions = [function for function in module.definitions if "naked" not in function.attributes]
    for function in functions:
        function.at_entry().call(printf, [format_string, prefix, function.name, len(function.arguments)])
    module.drop_stale_attributes(functions)
    return f"instrumented {len(functions)} functions"


if __name__ == "__main__":
    irgraft.main()
