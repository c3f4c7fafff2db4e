# What `carom share` needs, if `./package.sh web` has made it.
set(web_page ${PROJECT_SOURCE_DIR}/build/web/index.html)

if(WIN32)
  include(windows.cmake)
else()
  include(debian.cmake)
endif()
include(CPack)
