title: How Linear Models Read Reviews
author: the reviewlib authors
copyright: "2027"
only_build_toc_files: false
exclude_patterns: [.venv, .git, _build, work, "**.ipynb_checkpoints"]

execute:
  execute_notebooks: "off"  # the site shows stored outputs, and nbval proves them

parse:
  myst_enable_extensions: [dollarmath]

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - reviewlib.site.extension
  config:
    include_patterns: ["chapters/*"]
    language: en
    autodoc_typehints: none
    default_role: code
    myst_heading_anchors: 3
    myst_heading_slug_func: reviewlib.site.extension.heading_anchor
    nb_render_markdown_format: myst
    mathjax_path: mathjax/tex-chtml-full.js
    mathjax3_config:
      chtml: {matchFontHeight: false, scale: 1.04}  # one size, in folded text too
      options: {menuOptions: {settings: {inTabOrder: false}}}  # screen readers still get MathML
    html_context: {default_mode: auto}
    html_theme_options:
      navbar_persistent: []
      use_download_button: true
      use_fullscreen_button: false
      home_page_in_toc: false
      search_bar_text: Search this book
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
