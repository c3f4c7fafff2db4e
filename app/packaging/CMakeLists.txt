# What `carom share` and `carom assign` hand on, if package.sh has made them.
set(web_page ${PROJECT_SOURCE_DIR}/build/web/index.html)
set(linux_program ${PROJECT_SOURCE_DIR}/build/linux)

if(WIN32)
  include(windows.cmake)
else()
  include(linux.cmake)
endif()
include(CPack)
