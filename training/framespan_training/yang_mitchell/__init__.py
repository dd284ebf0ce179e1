"""The networks of Yang and Mitchell (2017) as the paper has them, each fitted by itself."""
