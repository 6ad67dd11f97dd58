"""The example that `serve --demo` loads. The truck, its site and its reports are invented."""
