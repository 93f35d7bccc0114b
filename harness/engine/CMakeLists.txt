wrtcheck_library(engine PUBLIC edits spec checks compiler findings PRIVATE swift fmt::fmt)
