cmake_minimum_required(VERSION 3.25)
project(HasWord LANGUAGES CXX)

find_package(Sounding REQUIRED)
sounding_add_plugin(has_word SOURCES has_word.cpp)
