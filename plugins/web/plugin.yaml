description: The web server that ganglia and munin share; it runs only while one of them has pages
may-sleep: true
