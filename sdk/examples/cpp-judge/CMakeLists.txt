cmake_minimum_required(VERSION 3.25)
project(Tone LANGUAGES CXX)

find_package(Sounding 1 REQUIRED)
sounding_add_plugin(tone SOURCES tone.cpp)
