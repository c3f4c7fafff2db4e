install(TARGETS carom DESTINATION .)
install(FILES ${web_page} DESTINATION web OPTIONAL)
install(DIRECTORY ${linux_program} DESTINATION . OPTIONAL)
install(DIRECTORY ../../kit ../../scenes ../../docs DESTINATION . PATTERN *.sh EXCLUDE PATTERN known_answers.py EXCLUDE)
install(FILES ../../README.md ../../CHANGELOG.md ../../LICENSE ../../NOTICE.md ${PROJECT_BINARY_DIR}/licences.txt DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME carom-${PROJECT_VERSION}-windows)
set(CPACK_STRIP_FILES ON)
