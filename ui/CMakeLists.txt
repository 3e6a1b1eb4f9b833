# jobs: what runs away from the frame. kit: widgets and 3-D drawing. views: plots of results. app: the workspaces.
foreach(part jobs kit views app)
  add_subdirectory(${part})
endforeach()
